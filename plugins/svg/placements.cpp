#include <wayside/world.hpp>

#include "drawing.hpp"

namespace svg {

using namespace wayside;

namespace {

/// A route has thousands of these along its track, which they would hide.
bool is_lineside(const Content& world, const Placements& placements, std::size_t index) {
  return placements.track(index) != TrackRange() && !world.children("layer").empty();
}

}  // namespace

Box placements_extent(const Content& world) {
  const Placements placements(world);
  Box box;
  for (std::size_t i = 0; i < placements.size(); ++i) {
    if (!is_lineside(world, placements, i)) box.add(placements.transform(i).origin);
  }
  return box;
}

void draw_placements(v1::IHost& host, const Content& world, Canvas& canvas) {
  const Placements placements(world);
  canvas.group("objects", {.fill = "#4f7a5a", .radius = 2}, "Object");
  for (std::size_t i = 0; i < placements.size(); ++i) {
    if (i % 1024 == 0) host.check_cancelled().value();
    if (is_lineside(world, placements, i)) continue;
    canvas.mark(placements.transform(i).origin, file_name(placements[i].reference.source()));
  }
}

}  // namespace svg
