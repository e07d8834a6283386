// Sizes a canvas to a world's layers, and has each drawn by the painter for its type.
#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "layers.hpp"

namespace svg {

using namespace wayside;

namespace {

/// From the bottom up.
std::vector<std::pair<Painter, Content>> drawings_of(const World& world) {
  std::vector<std::pair<Painter, Content>> drawings;
  std::vector<Content> layers = world.layers();
  layers.push_back(world);  // A heightfield by itself is its own layer.
  for (const Painter& painter :
       {terrain_painter(), water_painter(), roads_painter(), railway_painter(), tubes_painter()}) {
    for (const Content& layer : layers) {
      if (layer.is(painter.type)) drawings.emplace_back(painter, layer);
    }
  }
  drawings.emplace_back(placement_painter(), world);
  return drawings;
}

class Plugin final : public v1::IPlugin {
  Result<Bytes> encode(v1::IHost& host, const Request& request) override {
    const World world(request.input);
    const auto drawings = drawings_of(world);
    Box extent;
    for (const auto& [painter, content] : drawings) extent.add(painter.extent(host, content));
    if (extent.empty()) return failed("the world has nothing that a plan shows");
    const Vec3d half = extent.max / 2 - extent.min / 2;
    if (!std::isfinite(half.x) || !std::isfinite(half.z)) return failed("the world is too large to draw");

    Canvas canvas(extent);
    for (const auto& [painter, content] : drawings) painter.draw(host, content, canvas);
    return make_bytes(host, std::move(canvas).finish(world.title()));
  }
};

}  // namespace

}  // namespace svg

WAYSIDE_PLUGIN(svg::Plugin)
