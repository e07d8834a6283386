#include "network.hpp"

#include <bit>

namespace wayside::roads {

namespace {

/// For each door of a tile, the road from the tile's node to it.
using Spokes = std::array<std::vector<Station>, sides>;

/// The road from a hub to a usable door. The survey found that there is one.
Road arm(const Site& site, const Survey& survey, std::size_t tile, Side side) {
  return align(site, survey.hub(tile).mouth(side), survey.exit(tile, side)).value();
}

/// One sweep from door to door if the ground allows any, and otherwise two arms with a tight bend on the hub.
Road through(const Site& site, const Survey& survey, std::size_t tile, Side from, Side to) {
  for (const double handle : {0.38, 0.5, 0.26, 0.65, 0.8}) {
    auto road = align(site, survey.exit(tile, from).reversed(), survey.exit(tile, to), handle);
    if (road) return *std::move(road);
  }
  constexpr int steps = 12;
  const Hub& hub = survey.hub(tile);
  const Bezier bend = arc(hub.mouth(from).at, -hub.arms[from], hub.mouth(to).at, hub.arms[to]);
  const Road before = arm(site, survey, tile, from);
  const Road after = arm(site, survey, tile, to);
  Road road;
  for (const Station& station : before.stations) road.stations.push_back(station.reversed());
  std::reverse(road.stations.begin(), road.stations.end());
  for (int i = 1; i < steps; ++i) {
    const double t = 1.0 * i / steps;
    road.stations.push_back(hub.station(bend.at(t), bend.heading(t)));
  }
  road.stations.insert(road.stations.end(), after.stations.begin(), after.stations.end());
  return road;
}

Spokes build_tile(const Site& site, const Survey& survey, std::size_t tile, Doors doors) {
  const Hub& hub = survey.hub(tile);
  Spokes spokes;
  if (std::popcount(doors) == 2 && !hub.pinned) {
    const auto first = static_cast<Side>(std::countr_zero(doors));
    const auto second = static_cast<Side>(std::countr_zero(doors & ~door(first)));
    const Road road = through(site, survey, tile, first, second);
    const std::size_t middle = road.stations.size() / 2;
    for (std::size_t i = 0; i <= middle; ++i) spokes[first].push_back(road.stations[middle - i].reversed());
    for (std::size_t i = middle; i < road.stations.size(); ++i) spokes[second].push_back(road.stations[i]);
    return spokes;
  }
  for (Side side = 0; side < sides; ++side) {
    if (!has(doors, side)) continue;
    spokes[side] = arm(site, survey, tile, side).stations;
    spokes[side].insert(spokes[side].begin(), hub.station(hub.at, hub.arms[side]));
  }
  return spokes;
}

}  // namespace

Network build_network(v1::IHost& host, const Site& site, const Survey& survey, const Layout& layout) {
  const TileGrid& tiles = survey.tiles();
  std::vector<Spokes> spokes(tiles.count());
  each_tile(host, {"roads", 0.85, 1}, tiles,
            [&](std::size_t tile) { spokes[tile] = build_tile(site, survey, tile, layout.doors[tile]); });

  Network network{.roads = {.templates = {{"road", site.settings().width}}}};
  RoadsData& roads = network.roads;
  std::vector<std::uint32_t> node_of(tiles.count());
  for (std::size_t tile = 0; tile < tiles.count(); ++tile) {
    if (layout.doors[tile] == 0) continue;
    node_of[tile] = static_cast<std::uint32_t>(roads.nodes.size());
    roads.nodes.push_back(spokes[tile][static_cast<Side>(std::countr_zero(layout.doors[tile]))].front().crown());
  }
  std::vector<Vec3d> line;
  const auto add = [&](const Station& station) {
    line.push_back(station.crown());
    network.crossfall.push_back(station.roll);
  };
  for (std::size_t tile = 0; tile < tiles.count(); ++tile) {
    for (const Side side : {1U, 2U}) {
      if (!has(layout.doors[tile], side)) continue;
      const std::size_t beyond = tiles.neighbour(tile, side);
      const std::vector<Station>& back = spokes[beyond][opposite(side)];
      line.clear();
      for (const Station& station : spokes[tile][side]) add(station);
      for (auto station = back.rbegin() + 1; station != back.rend(); ++station) add(station->reversed());
      roads.add_edge(node_of[tile], node_of[beyond], 0, line);
    }
  }
  return network;
}

}  // namespace wayside::roads
