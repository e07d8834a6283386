#include "network.hpp"

#include <bit>

#include "materials.hpp"
#include "paving.hpp"

namespace wayside::roads {

namespace {

constexpr std::size_t block_side = 4;  // In tiles.

/// For each door of a tile, the centre line from the tile's node to it.
using Spokes = std::array<std::vector<Vec3d>, sides>;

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
  Road road{.length = before.length + after.length};
  for (const Station& station : before.stations) road.stations.push_back(station.reversed());
  std::reverse(road.stations.begin(), road.stations.end());
  for (int i = 1; i <= steps; ++i) {
    const double t = 1.0 * i / steps;
    const Station next = i < steps ? hub.station(bend.at(t), bend.heading(t)) : after.stations.front();
    road.length += length(next.at - road.stations.back().at);
    road.stations.push_back(next);
  }
  road.stations.insert(road.stations.end(), after.stations.begin() + 1, after.stations.end());
  return road;
}

Spokes build_tile(const Site& site, const Survey& survey, std::size_t tile, Doors doors, Paver& paver,
                  std::vector<Pad>& pads) {
  const Hub& hub = survey.hub(tile);
  Spokes spokes;
  if (std::popcount(doors) == 2 && !hub.pinned) {
    const auto first = static_cast<Side>(std::countr_zero(doors));
    const auto second = static_cast<Side>(std::countr_zero(doors & ~door(first)));
    const Road road = through(site, survey, tile, first, second);
    paver.add_road(road, pads);
    const std::size_t middle = road.stations.size() / 2;
    for (std::size_t i = 0; i <= middle; ++i) spokes[first].push_back(road.stations[middle - i].crown());
    for (std::size_t i = middle; i < road.stations.size(); ++i) spokes[second].push_back(road.stations[i].crown());
    return spokes;
  }
  paver.add_hub(hub, doors, pads);
  for (Side side = 0; side < sides; ++side) {
    if (!has(doors, side)) continue;
    const Road road = arm(site, survey, tile, side);
    paver.add_road(road, pads);
    spokes[side].push_back(raised(hub.at, hub.height));
    for (const Station& station : road.stations) spokes[side].push_back(station.crown());
  }
  return spokes;
}

void add_graph(const TileGrid& tiles, const Layout& layout, std::span<const Spokes> spokes, RoadsData& roads) {
  std::vector<std::uint32_t> node_of(tiles.count());
  std::size_t points = 0;
  for (std::size_t tile = 0; tile < tiles.count(); ++tile) {
    if (layout.doors[tile] == 0) continue;
    node_of[tile] = static_cast<std::uint32_t>(roads.nodes.size());
    roads.nodes.push_back(spokes[tile][static_cast<Side>(std::countr_zero(layout.doors[tile]))].front());
    for (const auto& spoke : spokes[tile]) points += spoke.size();
  }
  roads.points.reserve(points);
  std::vector<Vec3d> line;
  for (std::size_t tile = 0; tile < tiles.count(); ++tile) {
    for (const Side side : {1U, 2U}) {
      if (!has(layout.doors[tile], side)) continue;
      const std::size_t beyond = tiles.neighbour(tile, side);
      const std::vector<Vec3d>& back = spokes[beyond][opposite(side)];
      line = spokes[tile][side];
      line.insert(line.end(), back.rbegin() + 1, back.rend());
      roads.add_edge(node_of[tile], node_of[beyond], 0, line);
    }
  }
}

}  // namespace

Network build_network(v1::IHost& host, const Earthworks& earthworks, const Survey& survey, const Layout& layout,
                      std::span<const Content> materials) {
  const Site& site = earthworks.site();
  const TileGrid& tiles = survey.tiles();
  const std::size_t across = (tiles.columns + block_side - 1) / block_side;
  const std::size_t blocks = across * ((tiles.rows + block_side - 1) / block_side);
  Network network{.roads = {.templates = {{"road", site.settings().width}}}};
  network.pads.resize(tiles.count());
  network.roads.placements.resize(blocks);
  std::vector<Spokes> spokes(tiles.count());

  run_stage(host, {"roads", 0.25, 0.4}, blocks, [&](std::size_t block) {
    const std::size_t first_column = block % across * block_side;
    const std::size_t first_row = block / across * block_side;
    Paver paver(site, tiles.center(first_row * tiles.columns + first_column));
    for (std::size_t row = first_row; row < std::min(first_row + block_side, tiles.rows); ++row) {
      for (std::size_t column = first_column; column < std::min(first_column + block_side, tiles.columns); ++column) {
        const std::size_t tile = row * tiles.columns + column;
        if (layout.doors[tile] == 0) continue;
        std::vector<Pad> pads;
        spokes[tile] = build_tile(site, survey, tile, layout.doors[tile], paver, pads);
        if (!site.settings().earthworks) continue;
        for (Pad& pad : pads) pad.bank = earthworks.bank_width(pad);
        network.pads[tile] = std::move(pads);
      }
    }
    const MeshData mesh = paver.finish();
    if (!mesh.triangles.empty()) network.roads.placements[block] = place_mesh(host, mesh, materials, paver.origin());
  });
  std::erase_if(network.roads.placements, [](const Placement& placement) { return !placement.reference; });
  add_graph(tiles, layout, spokes, network.roads);
  return network;
}

}  // namespace wayside::roads
