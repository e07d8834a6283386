// The rules of territory maps and of the water routes layer.
#include <wayside/water_routes.hpp>

#include "content/rules.hpp"

namespace wayside::host {

namespace {

void check_pairs(const Inspection& record, std::string_view name, std::size_t territories) {
  TerritoryPair before{};
  for (const TerritoryPair& pair : record.array<TerritoryPair>(name)) {
    record.index(name, pair[1], territories);
    if (pair[0] >= pair[1] || pair <= before) {
      record.reject("'" + std::string(name) + "' must rise, with the lower territory of each pair first");
    }
    before = pair;
  }
}

void check_map(const Inspection& record) {
  const MapGrid grid{record.value<std::uint32_t>("width"), record.value<std::uint32_t>("height"),
                     record.value<Vec2d>("cell_size"), record.value<Vec3d>("origin")};
  record.require(grid.size() > 0 && std::max(grid.width, grid.height) <= TerritoryMap::longest_side,
                 "'width' and 'height' must be from 1 to 16777216");
  record.require(grid.cell_size.x > 0 && grid.cell_size.y > 0, "'cell_size' must be above 0");
  const Vec3d far_corner = grid.position(grid.width, grid.height);
  record.require(std::isfinite(far_corner.x) && std::isfinite(far_corner.z),
                 "'cell_size' is so large that the far corner is not finite");
  record.within(Limit::samples, grid.size(), "cells");

  const std::size_t territories = record.texts("territory.name");
  record.exactly<std::array<std::uint8_t, 3>>("territory.color", territories);
  for (const std::uint32_t cell : record.exactly<std::uint32_t>("cells", grid.size())) {
    if (cell != TerritoryMap::water) record.index("cells", cell, territories);
  }
  check_pairs(record, "borders", territories);
}

bool is_step(MapCell from, MapCell to, const MapGrid& grid, MapWrap wrap) {
  const auto near = [&](std::int32_t change, std::uint32_t size, MapWrap axis) {
    const auto distance = static_cast<std::uint32_t>(std::abs(change));
    return distance <= 1 || ((wrap == axis || wrap == MapWrap::both) && distance == size - 1);
  };
  return from != to && near(to.column - from.column, grid.width, MapWrap::x) &&
         near(to.row - from.row, grid.height, MapWrap::y);
}

void check_routes(const Inspection& record) {
  record.require(record.children("map", TerritoryMap::type_name, 1) == 1, "it has no 'map'");
  const auto map = record.content().child<TerritoryMap>("map");
  const auto wrap = record.value<MapWrap>("wrap");
  record.require(wrap <= MapWrap::both, "'wrap' must be from 0 to 3");
  record.optional<std::uint32_t>("max_hops");
  record.optional<std::uint64_t>("far_pair_count");
  check_pairs(record, "far_pairs", map.territory_count());

  const auto cells = record.array<MapCell>("cells");
  for (const MapCell cell : cells) record.require(map.grid().contains(cell), "one of 'cells' is off the map");
  for (const WaterRoute& route : record.array<WaterRoute>("routes")) {
    record.require(route.cell_count >= 3, "each of 'routes' needs at least 3 cells");
    record.index("routes", std::uint64_t{route.first_cell} + route.cell_count - 1, cells.size());
    record.index("routes", std::max(route.from, route.to), map.territory_count());
    record.require(route.level <= 3, "a route's level must be from 0 to 3");
    const auto path = cells.subspan(route.first_cell, route.cell_count);
    record.require(route.from != route.to && map.at(path.front()) == route.from && map.at(path.back()) == route.to,
                   "a route must start and end on the two different territories that it names");
    for (std::size_t i = 1; i < path.size(); ++i) {
      record.require(is_step(path[i - 1], path[i], map.grid(), wrap), "a route must move one cell at each step");
      record.require(i + 1 == path.size() || map.at(path[i]) == TerritoryMap::water,
                     "a route must have only water between its ends");
    }
  }
}

}  // namespace

std::vector<Rule> territories_rules() {
  return {{TerritoryMap::type_name, check_map, {}}, {WaterRoutes::type_name, check_routes, {}}};
}

}  // namespace wayside::host
