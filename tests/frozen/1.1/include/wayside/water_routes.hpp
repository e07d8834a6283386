// The water routes of a world: a territory map, the routes over it, and the placements of their meshes.
#pragma once

#include <wayside/placement.hpp>
#include <wayside/territories.hpp>

namespace wayside {

/// The axes on which a map's two edges are joined.
enum class MapWrap : std::uint32_t { none, x, y, both };

/// Land, one or more water cells, and land.
struct WaterRoute {
  using Scalar = std::uint32_t;
  std::uint32_t from = 0;  ///< The territory of its first cell.
  std::uint32_t to = 0;    ///< That of its last.
  std::uint32_t first_cell = 0;
  std::uint32_t cell_count = 0;  ///< With both land ends, so at least 3.
  /// 0 keeps every rule. 1 may run along a coast or brush a corner, 2 may also touch a route, and 3 is any water path.
  std::uint32_t level = 0;
  std::uint32_t shortcut = 0;  ///< 1 if its ends were on one continent already.
  std::uint32_t locked = 0;    ///< 1 if the user gave it.
  friend constexpr bool operator==(const WaterRoute&, const WaterRoute&) = default;
};

/// A layer of a world, in the world's space.
class WaterRoutes : public View {
 public:
  static constexpr std::string_view type_name = "water-routes";
  using View::View;

  [[nodiscard]] TerritoryMap map() const { return child<TerritoryMap>("map"); }
  [[nodiscard]] MapWrap wrap() const { return value<MapWrap>("wrap"); }
  /// In the order in which they were added.
  [[nodiscard]] std::span<const WaterRoute> routes() const { return array<WaterRoute>("routes"); }
  /// Each is one step, in one of 8 directions, from the one before, or lies across a joined edge from it.
  [[nodiscard]] std::span<const MapCell> cells(const WaterRoute& route) const {
    return array<MapCell>("cells").subspan(route.first_cell, route.cell_count);
  }
  /// A route's ends and bends. Once it crosses an edge they lie off the map, as if the map were repeated there.
  [[nodiscard]] std::vector<MapCell> waypoints(const WaterRoute& route) const {
    const auto step = [](std::int32_t change) { return change > 1 ? -1 : change < -1 ? 1 : change; };
    const auto path = cells(route);
    std::vector<MapCell> points{path.front()};
    MapCell heading;
    for (std::size_t i = 1; i < path.size(); ++i) {
      const MapCell next{step(path[i].column - path[i - 1].column), step(path[i].row - path[i - 1].row)};
      if (std::exchange(heading, next) != next) points.push_back(points.back());
      points.back() = {points.back().column + next.column, points.back().row + next.row};
    }
    return points;
  }
  /// The route as the generator's parameter `locked` takes it: "3,2 10,2 14,6".
  [[nodiscard]] std::string lock_text(const WaterRoute& route) const {
    std::string text;
    for (const MapCell point : waypoints(route)) {
      text.append(text.empty() ? "" : " ").append(std::to_string(point.column));
      text.append(",").append(std::to_string(point.row));
    }
    return text;
  }
  /// Of neighbours by land or by a route.
  [[nodiscard]] TerritoryGraph graph() const {
    TerritoryGraph joined = map().graph();
    for (const WaterRoute& route : routes()) joined.join(route.from, route.to);
    return joined;
  }
  /// The limit that shortcuts worked towards. 0 if none were asked for.
  [[nodiscard]] std::uint32_t max_hops() const { return value<std::uint32_t>("max_hops"); }
  /// How many pairs of territories are still more than max_hops() apart.
  [[nodiscard]] std::uint64_t far_pair_count() const { return value<std::uint64_t>("far_pair_count"); }
  /// The first of those pairs, in rising order. graph() gives them all.
  [[nodiscard]] std::span<const TerritoryPair> far_pairs() const { return array<TerritoryPair>("far_pairs"); }
  /// The meshes.
  [[nodiscard]] Placements placements() const { return Placements(*this); }
};

/// A layer of water routes that can still be changed. make_water_routes seals it.
struct WaterRoutesData {
  TerritoryMap map{};
  MapWrap wrap = MapWrap::none;
  std::vector<WaterRoute> routes{};
  std::vector<MapCell> cells{};
  std::uint32_t max_hops = 0;
  std::uint64_t far_pair_count = 0;
  std::vector<TerritoryPair> far_pairs{};
  std::vector<Placement> placements{};
};

inline Result<WaterRoutes> make_water_routes(Store& store, const WaterRoutesData& data) {
  Builder builder(store, WaterRoutes::type_name);
  builder.add("map", data.map).value("wrap", data.wrap).copy("routes", data.routes).copy("cells", data.cells);
  builder.value("max_hops", data.max_hops).value("far_pair_count", data.far_pair_count);
  return set_placements(builder.copy("far_pairs", data.far_pairs), data.placements).seal<WaterRoutes>();
}

}  // namespace wayside
