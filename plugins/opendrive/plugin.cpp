// The `.xodr` exporter: find the roads and their lanes, fit curves to them, place them on the Earth, and write them.
#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "document.hpp"
#include "projection.hpp"

namespace wayside::opendrive {

namespace {

std::vector<Roads> roads_layers(const Content& content) {
  std::vector<Content> parts = content.child_list("layer");
  parts.push_back(content);
  std::vector<Roads> layers;
  for (const Content& part : parts) {
    if (const auto roads = part.as<Roads>()) layers.push_back(*roads);
  }
  return layers;
}

Roads with_lanes(v1::IHost& host, const Roads& roads) {
  return lanes_of(roads) ? roads : *host.generate<Roads>({.kind = "lanes", .parameters = {{"roads", roads}}});
}

/// A layer's own says where its roads are, even if they were never moved onto the terrain.
std::optional<sdk::Georeference> place_of(const World& world, const std::vector<Roads>& layers) {
  for (const Roads& layer : layers) {
    if (auto place = sdk::georeference_of(layer)) return place;
  }
  const auto terrain = world.layer<Heightfield>();
  return terrain ? sdk::georeference_of(*terrain) : std::nullopt;
}

class OpenDriveExporter final : public v1::IPlugin {
  Result<Bytes> encode(v1::IHost& host, const Request& request) override {
    const World world(request.input);
    const std::vector<Roads> layers = roads_layers(world);
    if (layers.empty()) return declined("it has no roads");

    Network network;
    for (const Roads& layer : layers) add_layer(host, with_lanes(host, layer), network);
    if (network.roads.empty()) return failed("none of the roads has a lane to drive in, and OpenDRIVE needs one");

    const auto place = place_of(world, layers);
    const std::string projection = place ? projection_of(host, *place, network.extent) : "";
    return write_document(host, network, world.title(), projection);
  }
};

}  // namespace

}  // namespace wayside::opendrive

WAYSIDE_PLUGIN(wayside::opendrive::OpenDriveExporter)
