#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "drawing.hpp"

namespace wayside::picture {

class TerritoryPicture final : public v1::IPlugin {
  Result<Bytes> encode(v1::IHost& host, const Request& request) override {
    const bool svg = has_extension(request.source, "svg");
    auto routes = request.input.as<WaterRoutes>();
    auto map = request.input.as<TerritoryMap>();
    if (const auto world = request.input.as<World>()) {
      routes = world->layer<WaterRoutes>();
      map = world->layer<TerritoryMap>();
      if (!routes && !map) return declined("the world has neither territories nor water routes");
      const std::size_t own_layers = (routes ? 1U : 0U) + (map ? 1U : 0U);
      if (svg && world->layers().size() > own_layers) return declined("a plan shows the world's other layers too");
    }
    const Drawing drawing =
        lay_out(routes ? routes->map() : map.value(), routes.value_or(WaterRoutes()), request.parameters);
    if (svg) return make_bytes(host, to_svg(drawing));
    return host.encode({.source = request.source, .input = *to_texture(host, drawing)});
  }
};

}  // namespace wayside::picture

WAYSIDE_PLUGIN(wayside::picture::TerritoryPicture)
