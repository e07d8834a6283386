// Lanes for a map's roads. Maps say nothing of traffic, so what is drivable is judged from names and widths.
#pragma once

#include <wayside/roads.hpp>

#include "templates.hpp"

namespace wayside::sage {

/// The layer with its lane counts, and with what the generator `lanes` makes of them. `ground` is an empty handle
/// unless the roads lie flat on it.
Roads with_lanes(v1::IHost& host, const Roads& roads, std::span<const Template> templates, const Content& ground);

}  // namespace wayside::sage
