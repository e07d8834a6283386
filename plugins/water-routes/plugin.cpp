// Locked routes first, then those that connect, level by level, then shortcuts.
#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "stages.hpp"
#include "sweep.hpp"

namespace wayside::water {

namespace {

MapWrap wrap_named(std::string_view name) {
  if (name == "both") return MapWrap::both;
  return name == "x" ? MapWrap::x : name == "y" ? MapWrap::y : MapWrap::none;
}

WaterRoutesData find_routes(v1::IHost& host, const Parameters& given) {
  const auto max_hops = static_cast<std::uint32_t>(given.integer("max_hops"));
  const auto max_level = static_cast<Level>(given.integer("max_level"));
  const Preference preference{static_cast<std::uint64_t>(given.integer("seed")), given.boolean("straight_first")};
  Network network(given.content<TerritoryMap>("map"), wrap_named(given.text("wrap")), max_hops);
  add_locked_routes(host, network, given.texts("locked"));

  host.progress(0.1, "connecting").value();
  std::optional<Sweep> strict(std::in_place, host, network, Level::strict, preference);
  strict->run(Goal::connect);
  if (network.continent_count() > 1) strict.reset();
  for (const Level level : {Level::coastal, Level::touching}) {
    if (network.continent_count() > 1 && level <= max_level) Sweep(host, network, level, preference).run(Goal::connect);
  }
  if (network.continent_count() > 1 && max_level == Level::winding) add_detours(host, network);

  if (max_hops > 0 && !network.is_plainly_within_reach()) {
    host.progress(0.5, "shortcuts").value();
    if (!strict) strict.emplace(host, network, Level::strict, preference);
    strict->run(Goal::shortcut);
  }
  strict.reset();
  return std::move(network).finish(host);
}

}  // namespace

class Generator final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const WaterRoutes routes = *make_water_routes(host, find_routes(host, request.parameters));
    host.progress(0.9, "meshes").value();
    Builder layer(host, routes);
    set_placements(layer, place_meshes(host, routes, request.parameters));
    return make_world(host, {.layers = {*layer.seal()}});
  }
};

}  // namespace wayside::water

WAYSIDE_PLUGIN(wayside::water::Generator)
