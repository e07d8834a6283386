#include <wayside/world.hpp>

#include "layers.hpp"

namespace svg {

using namespace wayside;

namespace {

Box extent(v1::IHost& /*host*/, const Content& world) {
  const Placements placements(world);
  Box box;
  for (std::size_t i = 0; i < placements.size(); ++i) box.add(placements.transform(i).origin);
  return box;
}

void draw(v1::IHost& host, const Content& world, Canvas& canvas) {
  const Placements placements(world);
  canvas.group("objects", {.fill = "#4f7a5a", .radius = 2}, "Object");
  for (std::size_t i = 0; i < placements.size(); ++i) {
    if (i % 1024 == 0) host.check_cancelled().value();
    canvas.mark(placements.transform(i).origin, file_name(placements[i].reference.source()));
  }
}

}  // namespace

Painter placement_painter() { return {World::type_name, extent, draw}; }

}  // namespace svg
