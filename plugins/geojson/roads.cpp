// Each edge is a line, which is split at the ends of its bridges and tunnels, as a way is in OpenStreetMap.
#include <wayside/lanes.hpp>
#include <wayside/road_spans.hpp>

#include "layers.hpp"

namespace wayside::geojson_export {

namespace {

using KnownLanes = std::optional<LaneCounts>;

/// For each edge, and then each of the layer's bridges.
std::vector<KnownLanes> lanes_by_edge(const Roads& roads, std::size_t bridges) {
  const std::size_t edges = roads.edges().size();
  std::vector<KnownLanes> counts(edges + bridges);
  // Lanes that were fitted to a road's width are as many in each direction.
  const Lanes lanes = lanes_of(roads);
  std::vector<std::uint32_t> forward(lanes.ways().size());
  for (const Lane& lane : lanes.lanes()) {
    if (lane.way < forward.size() && lane.backward == 0) ++forward[lane.way];
  }
  for (std::size_t way = 0; way < forward.size(); ++way) {
    for (const std::uint32_t edge : lanes.edges(lanes.ways()[way])) {
      if (edge < counts.size() && forward[way] > 0) counts[edge] = LaneCounts{forward[way], forward[way]};
    }
  }
  const auto of_templates = roads.array<LaneCounts>("template.lane_counts");
  for (std::size_t i = 0; i < edges; ++i) {
    const std::uint32_t road_template = roads.edges()[i].road_template;
    if (road_template < of_templates.size()) counts[i] = of_templates[road_template];
  }
  const auto of_bridges = roads.array<LaneCounts>("bridge.lane_counts");
  for (std::size_t i = 0; i < std::min(bridges, of_bridges.size()); ++i) counts[edges + i] = of_bridges[i];
  return counts;
}

/// geojson-roads numbers the templates that share a `highway`: "footway", "footway 2".
std::string_view highway_of(std::string_view name) {
  const std::size_t last = name.find_last_not_of("0123456789");
  if (last != std::string_view::npos && name[last] == ' ') name = name.substr(0, last);
  return name.empty() ? "road" : name;
}

Properties road_properties(std::string_view name, double width, const KnownLanes& lanes) {
  Properties tags("road");
  tags.add("template", name).add("highway", highway_of(name)).add("width", width);
  if (!lanes || *lanes == LaneCounts{}) return tags;
  tags.add("oneway", lanes->backward == 0 ? "yes" : lanes->forward == 0 ? "-1" : "no");
  tags.add("lanes", 1.0 * lanes->forward + lanes->backward);
  return tags.add("lanes:forward", lanes->forward).add("lanes:backward", lanes->backward);
}

}  // namespace

void add_roads(Collection& collection, const Content& layer, std::size_t& next_edge) {
  const Roads roads(layer);
  const std::vector<RoadTemplate> templates = roads.templates();
  const std::vector<Bridge> bridges = roads.bridges();
  const std::vector<KnownLanes> lanes = lanes_by_edge(roads, bridges.size());
  std::span<const RoadSpan> spans = road_spans(roads);
  std::size_t number = 0;
  for (const RoadEdge& edge : roads.edges()) {
    const RoadTemplate& kind = templates[edge.road_template];
    const Properties plain =
        road_properties(kind.name, kind.width, lanes[number]).add("edge", static_cast<double>(next_edge++));
    const std::span<const Vec3d> line = roads.center_line(edge);
    std::size_t done = 0;
    const auto add_up_to = [&](std::size_t point, const Properties& properties) {
      if (point <= done || point >= line.size()) return;
      collection.add_line(properties, line.subspan(done, point - done + 1));
      done = point;
    };
    for (; !spans.empty() && spans.front().edge <= number; spans = spans.subspan(1)) {
      const RoadSpan& span = spans.front();
      add_up_to(span.from, plain);
      add_up_to(span.to, Properties(plain).add(span.kind == SpanKind::bridge ? "bridge" : "tunnel", "yes"));
    }
    add_up_to(line.size() - 1, plain);
    ++number;
  }
  for (const Bridge& bridge : bridges) {
    collection.add_line(road_properties(bridge.name, bridge.width, lanes[number++]).add("bridge", "yes"),
                        std::array{bridge.start, bridge.end});
  }
}

}  // namespace wayside::geojson_export
