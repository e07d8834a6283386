#include <wayside/tubes.hpp>

#include "painters.hpp"

namespace wayside::layers {

namespace {

Box tubes_extent(v1::IHost& /*host*/, const Content& layer) {
  Box box;
  for (const Tube& tube : Tubes(layer).tubes()) {
    for (const Vec3d& point : tube.center_line()) box.add(point);
  }
  return box;
}

void draw_tubes(v1::IHost& host, const Content& layer, Sheet& sheet) {
  sheet.group("tubes", {"#e0701a", 3}, "Tube");
  for (const Tube& tube : Tubes(layer).tubes()) {
    host.check_cancelled().value();
    if (!tube.center_line().empty()) sheet.line(tube.center_line());
  }
}

}  // namespace

Painter tubes_painter() { return {Tubes::type_name, tubes_extent, draw_tubes}; }

}  // namespace wayside::layers
