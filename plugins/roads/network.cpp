#include "network.hpp"

#include <bit>
#include <map>

namespace wayside::roads {

namespace {

/// For each door of a tile, the road from the tile's node to it.
using Spokes = std::array<std::vector<Station>, sides>;

/// The road from a hub to a usable door. The survey found that there is one.
Road arm(const Site& site, const Survey& survey, std::size_t tile, Side side) {
  return align(site, survey.hub(tile).mouth(side), survey.exit(tile, side)).value();
}

/// Two arms, with a tight bend on the hub.
Road bend_between(const Hub& hub, Side from, const Road& before, Side to, const Road& after) {
  constexpr int steps = 12;
  const Bezier bend = arc(hub.mouth(from).at, -hub.arms[from], hub.mouth(to).at, hub.arms[to]);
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

/// One sweep from door to door, if the ground allows any.
std::optional<Road> sweep(const Site& site, const Survey& survey, std::size_t tile, Side from, Side to) {
  for (const double handle : {0.38, 0.5, 0.26, 0.65, 0.8}) {
    if (auto road = align(site, survey.exit(tile, from).reversed(), survey.exit(tile, to), handle)) return road;
  }
  return std::nullopt;
}

Spokes build_tile(const Site& site, const Survey& survey, std::size_t tile, Doors doors, const Feeder* feeder) {
  const Hub& hub = survey.hub(tile);
  if (feeder != nullptr) doors |= door(feeder->side);
  const auto road_to = [&](Side side) {
    return feeder != nullptr && side == feeder->side ? feeder->road : arm(site, survey, tile, side);
  };
  Spokes spokes;
  if (std::popcount(doors) == 2 && !hub.pinned) {
    const auto first = static_cast<Side>(std::countr_zero(doors));
    const auto second = static_cast<Side>(std::countr_zero(doors & ~door(first)));
    auto swept = feeder == nullptr ? sweep(site, survey, tile, first, second) : std::nullopt;
    const Road road = swept ? *std::move(swept) : bend_between(hub, first, road_to(first), second, road_to(second));
    const std::size_t middle = road.stations.size() / 2;
    for (std::size_t i = 0; i <= middle; ++i) spokes[first].push_back(road.stations[middle - i].reversed());
    for (std::size_t i = middle; i < road.stations.size(); ++i) spokes[second].push_back(road.stations[i]);
    return spokes;
  }
  for (Side side = 0; side < sides; ++side) {
    if (!has(doors, side)) continue;
    spokes[side] = road_to(side).stations;
    spokes[side].insert(spokes[side].begin(), hub.station(hub.at, hub.arms[side]));
  }
  return spokes;
}

/// Copies the given roads, with a node at each feeder's junction. Gives those nodes.
std::map<GivenRoads::Point, std::uint32_t> add_given(const Roads& given, const Layout& layout, Network& network) {
  RoadsData& roads = network.roads;
  roads = {.templates = given.templates(),
           .nodes = {given.nodes().begin(), given.nodes().end()},
           .bridges = given.bridges(),
           .findings = given.findings()};
  std::map<GivenRoads::Point, std::uint32_t> junctions;
  for (const Feeder& feeder : layout.feeders) junctions[feeder.junction] = 0;
  const auto crossfall = given.array<double>("crossfall");
  auto junction = junctions.begin();
  auto spans = road_spans(given);
  for (std::uint32_t i = 0; i < given.edges().size(); ++i) {
    const RoadEdge& edge = given.edges()[i];
    const auto line = given.center_line(edge);
    std::uint32_t start = edge.start;
    std::uint32_t first = 0;
    const auto add_up_to = [&](std::uint32_t last, std::uint32_t end) {
      for (; !spans.empty() && spans[0].edge == i && spans[0].to <= last; spans = spans.subspan(1)) {
        network.spans.push_back({static_cast<std::uint32_t>(roads.edges.size()), spans[0].kind, spans[0].from - first,
                                 spans[0].to - first});
      }
      for (std::uint32_t k = first; k <= last; ++k) {
        network.crossfall.push_back(crossfall.empty() ? 0 : crossfall[edge.first_point + k]);
      }
      roads.add_edge(start, end, edge.road_template, line.subspan(first, last - first + 1));
      start = end;
      first = last;
    };
    for (; junction != junctions.end() && junction->first.edge == i; ++junction) {
      junction->second = static_cast<std::uint32_t>(roads.nodes.size());
      roads.nodes.push_back(line[junction->first.index]);
      add_up_to(junction->first.index, junction->second);
    }
    add_up_to(edge.point_count - 1, edge.end);
  }
  return junctions;
}

}  // namespace

Network build_network(v1::IHost& host, const Site& site, const Survey& survey, const Layout& layout) {
  const TileGrid& tiles = survey.tiles();
  std::vector<const Feeder*> feeders(tiles.count());
  for (const Feeder& feeder : layout.feeders) feeders[feeder.tile] = &feeder;
  std::vector<Spokes> spokes(tiles.count());
  each_tile(host, {"roads", 0.85, 1}, tiles, [&](std::size_t tile) {
    spokes[tile] = build_tile(site, survey, tile, layout.doors[tile], feeders[tile]);
  });

  Network network;
  const auto junctions = add_given(site.given().roads(), layout, network);
  RoadsData& roads = network.roads;
  const RoadTemplate wanted{"road", site.settings().width};
  const auto own = static_cast<std::uint32_t>(std::ranges::find(roads.templates, wanted) - roads.templates.begin());
  if (own == roads.templates.size()) roads.templates.push_back(wanted);
  std::vector<std::uint32_t> node_of(tiles.count());
  for (std::size_t tile = 0; tile < tiles.count(); ++tile) {
    const auto spoke = std::ranges::find_if(spokes[tile], [](const auto& stations) { return !stations.empty(); });
    if (spoke == spokes[tile].end()) continue;
    node_of[tile] = static_cast<std::uint32_t>(roads.nodes.size());
    roads.nodes.push_back(spoke->front().crown());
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
      roads.add_edge(node_of[tile], node_of[beyond], own, line);
    }
  }
  for (const Feeder& feeder : layout.feeders) {
    line.clear();
    for (const Station& station : spokes[feeder.tile][feeder.side]) add(station);
    roads.add_edge(node_of[feeder.tile], junctions.at(feeder.junction), own, line);
  }
  return network;
}

}  // namespace wayside::roads
