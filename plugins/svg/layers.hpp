// How each type of content is drawn.
#pragma once

#include <wayside/ihost.hpp>

#include "canvas.hpp"

namespace svg {

struct Painter {
  std::string_view type;
  /// The box around all that `draw` draws. Empty if that is nothing.
  Box (*extent)(wayside::v1::IHost& host, const wayside::Content& content);
  void (*draw)(wayside::v1::IHost& host, const wayside::Content& content, Canvas& canvas);
};

// Each has a file of its own.
Painter terrain_painter();
Painter water_painter();
Painter roads_painter();
Painter railway_painter();
Painter tubes_painter();
/// A dot for each of a world's own placements, other than a railway's lineside scenery.
Painter placement_painter();

}  // namespace svg
