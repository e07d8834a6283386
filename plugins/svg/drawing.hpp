// From content to the canvas. Layers come as "plan.sheet" records, which plugin.toml declares.
#pragma once

#include <wayside/ihost.hpp>

#include "canvas.hpp"

namespace svg {

/// The points and lines that plugins declare of a layer's type, as a sheet. `number` picks its colour.
wayside::Content declared_sheet(wayside::v1::IHost& host, const wayside::Content& layer, std::size_t number);

/// The box around all that a sheet draws, or says that it will. Empty if that is nothing.
Box sheet_extent(const wayside::Content& sheet);
void draw_sheet(wayside::v1::IHost& host, const wayside::Content& sheet, Canvas& canvas);

/// A dot for each of a world's own placements, other than a railway's lineside scenery.
Box placements_extent(const wayside::Content& world);
void draw_placements(wayside::v1::IHost& host, const wayside::Content& world, Canvas& canvas);

}  // namespace svg
