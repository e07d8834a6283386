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

// The clearance gives way first, by halves, and then the other rules.
std::vector<Rules> fallbacks(std::int32_t clearance) {
  std::vector<Rules> list;
  while ((clearance /= 2) > 0) list.push_back({Level::strict, clearance, Level::coastal});
  list.insert(list.end(), {{Level::coastal}, {Level::touching}});
  return list;
}

WaterRoutesData find_routes(v1::IHost& host, const Parameters& given) {
  const auto max_hops = static_cast<std::uint32_t>(given.integer("max_hops"));
  const auto max_level = static_cast<Level>(given.integer("max_level"));
  const Rules all_rules{Level::strict, static_cast<std::int32_t>(given.integer("clearance"))};
  const Preference preference{static_cast<std::uint64_t>(given.integer("seed")), given.boolean("straight_first")};
  Network network(given.content<TerritoryMap>("map"), wrap_named(given.text("wrap")), max_hops);
  add_locked_routes(host, network, given.texts("locked"), all_rules.clearance);

  host.progress(0.1, "connecting").value();
  std::optional<Sweep> strict(std::in_place, host, network, all_rules, preference);
  strict->run(Goal::connect);
  if (network.continent_count() > 1) strict.reset();
  for (const Rules& rules : fallbacks(all_rules.clearance)) {
    if (network.continent_count() > 1 && rules.mark <= max_level) {
      Sweep(host, network, rules, preference).run(Goal::connect);
    }
  }
  if (network.continent_count() > 1 && max_level == Level::winding) add_detours(host, network);

  if (max_hops > 0 && !network.is_plainly_within_reach()) {
    host.progress(0.5, "shortcuts").value();
    if (!strict) strict.emplace(host, network, all_rules, preference);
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
