// The generator `roads`, which chains planning and paving, and its planner `road-tiles`.
#include <wayside/plugin.hpp>
#include <wayside/sdk/roadworks/places.hpp>
#include <wayside/world.hpp>

#include "settings.hpp"
#include "tile_planner.hpp"

namespace wayside::roads {

namespace {

Heightfield terrain_for(v1::IHost& host, const Parameters& parameters) {
  if (auto given = parameters.content<Heightfield>("terrain")) return given;
  return *host.generate<Heightfield>(
      {.kind = "terrain", .parameters = {{"seed", parameters.integer("seed")}}, .hints = true});
}

/// Each step is asked for by name, so that another plugin can take its place. It takes the parameters that it knows.
Roads plan_by(v1::IHost& host, const char* planner, const Parameters& parameters) {
  return *host.generate<Roads>({.kind = planner, .parameters = parameters, .hints = true});
}

/// Places that are all within a road's width of each other need no route, and tiles grow from them as from one.
bool needs_routes(const Parameters& parameters, const Heightfield& terrain) {
  const double across = parameters.number("width") + 2 * read_style(parameters).verge();
  const std::vector<Place> places = read_places(parameters, terrain);
  return std::ranges::any_of(places, [&](const Place& place) { return length(place.at - places[0].at) > across; });
}

/// Every result of `roads` has the counts of tiles.
Roads with_no_tiles(v1::IHost& host, const Roads& routes) {
  std::vector<RoadCount> counts = routes.counts();
  counts.insert(counts.end(), {{"tiles", 0}, {"dry_tiles", 0}});
  Texts names;
  std::vector<std::uint64_t> values;
  for (const auto& [name, value] : counts) names.push_back(name), values.push_back(value);
  return *Builder(host, routes).texts("count.name", names).copy("count.value", values).seal<Roads>();
}

/// Puts the planned roads among the parameters.
void plan_roads(v1::IHost& host, const Heightfield& terrain, Parameters& parameters) {
  if (!parameters.contains("roads") && needs_routes(parameters, terrain)) {
    parameters.set("roads", plan_by(host, "road-routes", parameters));
  }
  if (parameters.contains("roads") && parameters.number("coverage") == 0) {
    parameters.set("roads", with_no_tiles(host, parameters.content<Roads>("roads")));
    return;
  }
  const double corner_radius = read_settings(parameters, terrain).corner_radius;
  parameters.set("roads", plan_by(host, "road-tiles", parameters)).set("corner_radius", corner_radius);
}

Content with_lanes(v1::IHost& host, const World& paved, Parameters parameters) {
  Builder world(host, paved);
  world.remove("layer");
  for (const Content& layer : paved.layers()) {
    const Request lanes{.kind = "lanes", .parameters = parameters.set("roads", layer), .hints = true};
    world.add("layer", layer.is(Roads::type_name) ? *host.generate(lanes) : layer);
  }
  return *world.seal();
}

}  // namespace

class RoadGenerator final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const Heightfield terrain = terrain_for(host, request.parameters);
    if (request.kind == "road-tiles") return plan_tiles(host, terrain, request.parameters);

    Parameters parameters = request.parameters;
    plan_roads(host, terrain, parameters.set("terrain", terrain));
    const World paved = *host.generate<World>({.kind = "paving", .parameters = parameters, .hints = true});
    return with_lanes(host, paved, parameters);
  }
};

}  // namespace wayside::roads

WAYSIDE_PLUGIN(wayside::roads::RoadGenerator)
