// How each type of layer is drawn.
#pragma once

#include "sheet.hpp"

namespace wayside::layers {

struct Painter {
  std::string_view type;
  /// The box around all that `draw` draws. Empty if that is nothing.
  Box (*extent)(v1::IHost& host, const Content& content);
  void (*draw)(v1::IHost& host, const Content& content, Sheet& sheet);
};

// Each has a file of its own.
Painter terrain_painter();
Painter water_painter();
Painter roads_painter();
Painter railway_painter();
Painter tubes_painter();

}  // namespace wayside::layers
