// GeoJSON output: choose the coordinates, then add each layer's features.
#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "layers.hpp"

namespace wayside::geojson_export {

namespace {

bool has_features(const Content& layer) {
  return layer.is("roads") || layer.is("railway") || layer.is("tubes") || layer.is("tube");
}

class GeoJsonExporter final : public v1::IPlugin {
  Result<Bytes> encode(v1::IHost& host, const Request& request) override {
    const World world(request.input);
    const std::vector<Content> layers = world.is(World::type_name) ? world.layers() : std::vector{request.input};
    if (std::none_of(layers.begin(), layers.end(), has_features)) {
      return declined("the world has no roads, railway or tubes");
    }
    const Heightfield ground = world.layer<Heightfield>().value_or(Heightfield());
    Collection collection(host, Projection(layers));
    std::size_t next_edge = 0;
    std::size_t next_tube = 0;
    for (const Content& layer : layers) {
      if (!has_features(layer)) continue;
      collection.start_layer(layer);
      if (layer.is("roads")) {
        add_roads(collection, layer, next_edge);
      } else if (layer.is("railway")) {
        add_railway(host, collection, layer);
      } else {
        add_tubes(host, collection, layer, ground, next_tube);
      }
    }
    return std::move(collection).finish();
  }
};

}  // namespace

}  // namespace wayside::geojson_export

WAYSIDE_PLUGIN(wayside::geojson_export::GeoJsonExporter)
