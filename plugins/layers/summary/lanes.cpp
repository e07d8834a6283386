// The lanes of a roads layer.
#include <wayside/lanes.hpp>
#include <wayside/roads.hpp>

#include "section.hpp"

namespace wayside::layers {

namespace {

/// Of the ways and junctions, as a graph with no regard to direction.
std::size_t count_pieces(const Lanes& lanes) {
  std::vector<std::vector<std::uint32_t>> neighbours(lanes.junctions().size());
  for (const Way& way : lanes.ways()) {
    neighbours[way.start].push_back(way.end);
    neighbours[way.end].push_back(way.start);
  }
  std::size_t pieces = 0;
  for (std::vector<std::uint32_t>& first : neighbours) {
    std::vector<std::uint32_t> open = std::exchange(first, {});
    pieces += open.empty() ? 0U : 1U;
    while (!open.empty()) {
      const std::vector<std::uint32_t> next = std::exchange(neighbours[open.back()], {});
      open.pop_back();
      open.insert(open.end(), next.begin(), next.end());
    }
  }
  return pieces;
}

/// Where each list of an export had got to before this layer.
struct Firsts {
  std::int64_t edge, bridge, junction, way, lane;
};

Json way_item(const Roads& roads, const Lanes& lanes, const Way& way, const Firsts& first) {
  Json edges = Json::array();
  Json bridges = Json::array();
  const std::size_t edge_count = roads.edges().size();
  std::uint32_t last = Lane::none;
  for (const std::uint32_t edge : lanes.edges(way)) {
    if (std::exchange(last, edge) == edge) continue;
    if (edge < edge_count) {
      edges.push_back(first.edge + edge);
    } else {
      bridges.push_back(first.bridge + static_cast<std::int64_t>(edge - edge_count));
    }
  }
  return {{"start", first.junction + way.start},
          {"end", first.junction + way.end},
          {"edges", edges},
          {"bridges", bridges},
          {"traffic", lanes.left_hand() ? "left" : "right"}};
}

}  // namespace

void summarize_lanes(const Content& roads, Json& summary) {
  const Lanes lanes = lanes_of(roads);
  if (!lanes) return;
  const auto all = lanes.lanes();
  summary["junctions"] = lanes.junctions().size();
  summary["ways"] = lanes.ways().size();
  summary["lanes"] = std::count_if(all.begin(), all.end(), [](const Lane& lane) { return lane.way != Lane::none; });
  summary["turns"] = lanes.turns().size();
  summary["lane_components"] = count_pieces(lanes);
}

void list_lanes(const Content& roads, const Parameters& before, Lists& lists) {
  constexpr std::array<std::string_view, 4> kinds{"straight", "left", "right", "u_turn"};
  const Lanes lanes = lanes_of(roads);
  if (!lanes) return;
  const Firsts first{before.integer("edges"), before.integer("bridges"), before.integer("junctions"),
                     before.integer("ways"), before.integer("lanes")};
  lists.open("road_junctions");
  for (const Vec3d position : lanes.junctions()) lists.add({{"position", point(position)}});
  lists.open("road_ways");
  for (const Way& way : lanes.ways()) lists.add(way_item(Roads(roads), lanes, way, first));

  const auto all = lanes.lanes();
  const auto widths = lanes.widths();
  std::vector<std::int64_t> listed_as(all.size());
  std::int64_t next = first.lane;
  lists.open("road_lanes");
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].way == Lane::none) continue;
    listed_as[i] = next++;
    lists.add({{"way", first.way + all[i].way},
               {"direction", all[i].backward == 0 ? "forward" : "backward"},
               {"rank", all[i].rank},
               {"width", widths[i]},
               {"points", points(lanes.line(all[i]))}});
  }
  lists.open("road_turns");
  for (const Turn& turn : lanes.turns()) {
    lists.add({{"junction", first.junction + all[turn.through].junction},
               {"from", listed_as[turn.from]},
               {"to", listed_as[turn.to]},
               {"kind", kinds[static_cast<std::size_t>(turn.kind)]},
               {"width", widths[turn.through]},
               {"points", points(lanes.line(all[turn.through]))}});
  }
}

}  // namespace wayside::layers
