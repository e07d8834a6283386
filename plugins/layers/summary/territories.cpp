// Territory maps and water routes.
#include <wayside/water_routes.hpp>

#include "section.hpp"

namespace wayside::layers {

namespace {

/// Where a world has several maps, their territories and continents are numbered on from one to the next.
std::uint64_t first_number(const Parameters& before, const char* key) {
  return static_cast<std::uint64_t>(before.integer(key));
}

void list_territories(const TerritoryMap& map, const TerritoryGraph& graph, const Parameters& before, Lists& lists) {
  std::vector<std::uint64_t> areas(map.territory_count());
  for (const std::uint32_t cell : map.cells()) {
    if (cell != TerritoryMap::water) ++areas[cell];
  }
  const auto continents = graph.continents();
  const std::uint64_t first = first_number(before, "territories");
  lists.open("territories");
  std::uint32_t number = 0;
  for (const Territory& territory : map.territories()) {
    Json neighbors = Json::array();
    for (const std::uint32_t neighbor : graph.neighbors(number)) neighbors.push_back(first + neighbor);
    lists.add({{"name", territory.name},
               {"area", areas[number]},
               {"continent", first_number(before, "continents") + continents[number]},
               {"neighbors", std::move(neighbors)}});
    ++number;
  }
}

void summarize_graph(const TerritoryMap& map, const TerritoryGraph& graph, Json& summary) {
  summary["width"] = map.width();
  summary["height"] = map.height();
  summary["territories"] = map.territory_count();
  summary["continents"] = graph.continent_count();
}

void summarize_map(v1::IHost& /*host*/, const Content& content, Json& summary) {
  const TerritoryMap map(content);
  summarize_graph(map, map.graph(), summary);
}

void list_map(const Content& content, const Listing& listing, Lists& lists) {
  const TerritoryMap map(content);
  list_territories(map, map.graph(), listing.before, lists);
}

void summarize_routes(v1::IHost& /*host*/, const Content& content, Json& summary) {
  const WaterRoutes layer(content);
  summarize_graph(layer.map(), layer.graph(), summary);
  summary["water_routes"] = layer.routes().size();
  summary["far_pairs"] = layer.far_pair_count();
}

void list_routes(const Content& content, const Listing& listing, Lists& lists) {
  const WaterRoutes layer(content);
  const std::uint64_t first = first_number(listing.before, "territories");
  lists.open("water_routes");
  for (const WaterRoute& route : layer.routes()) {
    lists.add({{"from", first + route.from},
               {"to", first + route.to},
               {"level", route.level},
               {"shortcut", route.shortcut != 0},
               {"locked", route.locked != 0},
               {"waypoints", layer.lock_text(route)},
               {"cells", cells(layer.cells(route))}});
  }
  list_territories(layer.map(), layer.graph(), listing.before, lists);
  lists.open("far_pairs");
  for (const TerritoryPair& pair : layer.far_pairs()) lists.add(Json::array({first + pair[0], first + pair[1]}));
}

}  // namespace

std::vector<Section> territories_sections() {
  return {{TerritoryMap::type_name, summarize_map, list_map}, {WaterRoutes::type_name, summarize_routes, list_routes}};
}

}  // namespace wayside::layers
