// Territory maps and water routes.
#include <wayside/water_routes.hpp>

#include "section.hpp"

namespace wayside::json {

namespace {

void list_territories(const TerritoryMap& map, const TerritoryGraph& graph, Json& report) {
  std::vector<std::uint64_t> areas(map.territory_count());
  for (const std::uint32_t cell : map.cells()) {
    if (cell != TerritoryMap::water) ++areas[cell];
  }
  const auto continents = graph.continents();
  Json& list = report["territories"] = Json::array();
  for (const Territory& territory : map.territories()) {
    const auto number = static_cast<std::uint32_t>(list.size());
    const auto neighbors = graph.neighbors(number);
    list.push_back({{"name", territory.name},
                    {"area", areas[number]},
                    {"continent", continents[number]},
                    {"neighbors", std::vector(neighbors.begin(), neighbors.end())}});
  }
}

void summarize_map(v1::IHost& /*host*/, const Content& content, Json& summary) {
  const TerritoryMap map(content);
  summary["width"] = map.width();
  summary["height"] = map.height();
  summary["territories"] = map.territory_count();
  // In a world, the count that is left after routing stands, whichever layer comes first.
  summary.emplace("continents", map.graph().continent_count());
}

void list_map(v1::IHost& /*host*/, const Content& content, Json& report) {
  const TerritoryMap map(content);
  if (!report.contains("territories")) list_territories(map, map.graph(), report);
}

void summarize_routes(v1::IHost& /*host*/, const Content& content, Json& summary) {
  const WaterRoutes layer(content);
  summary["water_routes"] = summary.value("water_routes", std::size_t{0}) + layer.routes().size();
  summary["territories"] = layer.map().territory_count();
  summary["continents"] = layer.graph().continent_count();
  summary["far_pairs"] = layer.far_pair_count();
}

void list_routes(v1::IHost& /*host*/, const Content& content, Json& report) {
  const WaterRoutes layer(content);
  report.emplace("water_routes", Json::array());
  for (const WaterRoute& route : layer.routes()) {
    Json cells = Json::array();
    for (const MapCell cell : layer.cells(route)) cells.push_back(Json::array({cell.column, cell.row}));
    report["water_routes"].push_back({{"from", route.from},
                                      {"to", route.to},
                                      {"level", route.level},
                                      {"shortcut", route.shortcut != 0},
                                      {"locked", route.locked != 0},
                                      {"waypoints", layer.lock_text(route)},
                                      {"cells", std::move(cells)}});
  }
  list_territories(layer.map(), layer.graph(), report);
  report["far_pairs"] = std::vector(layer.far_pairs().begin(), layer.far_pairs().end());
}

}  // namespace

std::vector<Section> territories_sections() {
  return {{TerritoryMap::type_name, summarize_map, list_map}, {WaterRoutes::type_name, summarize_routes, list_routes}};
}

}  // namespace wayside::json
