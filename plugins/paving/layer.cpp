#include "layer.hpp"

#include <wayside/road_spans.hpp>
#include <wayside/sdk/georeference.hpp>

namespace wayside::paving {

namespace {

using LaneCounts = std::array<std::uint32_t, 2>;

/// In a layer whose roads join wherever they touch, what has no lanes is paint or pavement on top of the others.
bool is_decal(const Roads& roads, std::uint32_t road_template) {
  const auto lanes = roads.array<LaneCounts>("template.lane_counts");
  return roads.value<bool>("join_touching") && road_template < lanes.size() && lanes[road_template] == LaneCounts{};
}

/// For the layer's templates, and then for its bridges. Those that it gives none have one lane each way.
std::vector<LaneCounts> lane_counts(const Roads& roads) {
  std::vector<LaneCounts> all;
  for (const std::string kind : {"template", "bridge"}) {
    const std::size_t count = all.size() + roads.array<double>(kind + ".width").size();
    const auto given = roads.array<LaneCounts>(kind + ".lane_counts");
    all.insert(all.end(), given.begin(), given.end());
    all.resize(count, {1, 1});
  }
  return all;
}

void read_edges(v1::IHost& host, const Roads& roads, Network& network, Findings& findings) {
  std::uint64_t points = 0;
  for (const RoadEdge& edge : roads.edges()) points += edge.point_count;
  host.check_limit(Limit::vertices, points, "points of centre lines").value();

  const auto crossfall = roads.array<double>("crossfall");
  network.has_roll = network.has_heights && crossfall.size() == roads.array<Vec3d>("points").size();
  for (const RoadEdge& edge : roads.edges()) {
    Way way{edge.start, edge.end, edge.road_template, network.templates[edge.road_template].width / 2,
            network.ways.size()};
    for (const Vec3d at : roads.center_line(edge)) {
      const double roll = network.has_roll ? crossfall[edge.first_point + way.points.size()] : 0;
      if (std::abs(roll) > 1) refuse(way.name() + " has a 'crossfall' of " + spell(roll) + "; at most 1 either way");
      way.points.push_back({at, roll});
    }
    network.ways.push_back(std::move(way));
  }
  for (const RoadSpan& span : road_spans(roads)) {
    for (std::uint32_t i = span.from; i < span.to; ++i) {
      network.ways[span.edge].points[i].ahead = span.kind == SpanKind::bridge ? Bed::bridge : Bed::tunnel;
    }
  }
  std::vector<bool> reported(network.templates.size());
  std::erase_if(network.ways, [&](const Way& way) {
    if (!is_decal(roads, way.road_template)) return false;
    if (!reported[way.road_template]) {
      findings.add("not_a_road", Severity::note, way.points[0].at,
                   "'" + network.templates[way.road_template].name + "' has no lanes, so its edges are left out");
    }
    reported[way.road_template] = network.changed = true;
    return true;
  });
}

/// Each gets a template of its own, after those of the edges.
void read_bridges(const Roads& roads, Network& network) {
  std::size_t source = roads.edges().size();
  for (const Bridge& bridge : roads.bridges()) {
    const auto node = static_cast<std::uint32_t>(network.nodes.size());
    network.nodes.insert(network.nodes.end(), {bridge.start, bridge.end});
    network.ways.push_back({node,
                            node + 1,
                            static_cast<std::uint32_t>(network.templates.size()),
                            bridge.width / 2,
                            source++,
                            {{bridge.start, 0, Bed::bridge}, {bridge.end}}});
    network.templates.push_back({bridge.name, bridge.width});
    network.changed = true;
  }
}

/// Moves points from the space of a roads layer to that of a terrain, if both know where on the Earth they are.
class Projection {
 public:
  Projection(const Roads& roads, const Site& site)
      : from_(sdk::georeference_of(roads)), to_(sdk::georeference_of(site.ground())) {}

  [[nodiscard]] bool moves() const {
    if (!from_ || !to_ || from_->degrees.empty() || to_->degrees.empty()) return false;
    return from_->corners != to_->corners || from_->degrees != to_->degrees;
  }
  /// Only if it moves().
  [[nodiscard]] Vec3d operator()(Vec3d point) const {
    const Vec2d degrees = sdk::to_degrees(*from_, plan(point)).value();
    const auto moved = sdk::from_degrees(*to_, degrees);
    if (!moved) refuse("the roads reach the longitude and latitude " + spell(degrees) + ", far off the terrain");
    return raised(*moved, point.y);
  }
  /// That of the result, if there is any.
  [[nodiscard]] const std::optional<sdk::Georeference>& target() const { return moves() || !from_ ? to_ : from_; }

 private:
  std::optional<sdk::Georeference> from_, to_;
};

void check_network(v1::IHost& host, const Network& network, const Site& site) {
  constexpr double farthest = 1e8;
  const HeightGrid& grid = site.ground().grid();
  Box box;
  double total = 0;
  double narrowest = Box::unbounded;
  for (const Way& way : network.ways) {
    if (way.half < 0.25 || way.half > 250) {
      refuse(way.name() + " is " + spell(2 * way.half) + " m wide; paving builds roads of 0.5 to 500 m");
    }
    for (const Point& point : way.points) {
      if (!(length(point.at) < farthest)) refuse(way.name() + " has a point over 100,000 km from the origin");
      box.add(point.at);
    }
    total += way.distances().back();
    narrowest = std::min(narrowest, 2 * way.half);
  }
  if (box.empty()) return;
  const Vec2d first{grid.origin_x, grid.origin_z};
  const Vec2d last{grid.x(grid.width - 1.0), grid.z(grid.height - 1.0)};
  if (box.max.x < first.x || box.max.z < first.y || box.min.x > last.x || box.min.z > last.y) {
    refuse("the roads, from " + spell(plan(box.min)) + " to " + spell(plan(box.max)) +
           ", are all off the terrain, which runs from " + spell(first) + " to " + spell(last));
  }
  // However long a step is, a road costs some work for each few metres.
  Style style = site.settings();
  style.step = std::min(style.step, 32.0);
  host.check_limit(Limit::vertices, estimate_vertices(style, grid, narrowest, total),
                   "vertices, estimated for " + spell(std::round(total)) + " m of road and its ground,")
      .value();
}

/// Each road at a node is compared with all the others there, and may run into them.
void check_junctions(v1::IHost& host, const Network& network) {
  constexpr std::uint64_t vertices_for_a_pair = 100;
  std::vector<std::uint64_t> arms(network.nodes.size());
  std::uint64_t pairs = 0;
  for (const Way& way : network.ways) {
    for (const std::uint32_t node : {way.start, way.end}) pairs += arms[node]++;
  }
  if (pairs == 0) return;
  host.check_limit(Limit::vertices, vertices_for_a_pair * pairs,
                   "vertices, estimated for junctions of up to " + std::to_string(std::ranges::max(arms)) + " roads,")
      .value();
}

void add_spans(const Way& way, std::uint32_t edge, std::vector<RoadSpan>& spans) {
  for (std::uint32_t i = 0; i + 1 < way.points.size(); ++i) {
    const Bed bed = way.points[i].ahead;
    if (bed == Bed::ground) continue;
    if (i == 0 || way.points[i - 1].ahead != bed) {
      spans.push_back({edge, bed == Bed::bridge ? SpanKind::bridge : SpanKind::tunnel, i, i});
    }
    ++spans.back().to;
  }
}

/// Of what was given beside the graph, only what does not depend on its edges and points still holds.
void write_new_graph(Builder& builder, const Roads& given, const Network& network) {
  std::vector<RoadSpan> spans;
  std::vector<double> crossfall;
  for (std::uint32_t edge = 0; edge < network.ways.size(); ++edge) {
    add_spans(network.ways[edge], edge, spans);
    for (const Point& point : network.ways[edge].points) crossfall.push_back(point.roll);
  }
  builder.copy("edge_spans", spans).copy("crossfall", crossfall);
  if (!given.array<LaneCounts>("template.lane_counts").empty())
    builder.copy("template.lane_counts", lane_counts(given));
}

}  // namespace

Network read_layer(v1::IHost& host, const Roads& roads, const Site& site, bool keep_heights, Findings& findings) {
  Network network{.templates = roads.templates(),
                  .nodes = {roads.nodes().begin(), roads.nodes().end()},
                  .has_heights = keep_heights,
                  .changed = !keep_heights};
  read_edges(host, roads, network, findings);
  read_bridges(roads, network);
  for (const auto [with, against] : lane_counts(roads))
    network.divided.push_back(with + against > 0 && (with + against) % 2 == 0);
  const Projection project(roads, site);
  const bool moves = project.moves();
  network.changed = network.changed || moves;
  for (Way& way : network.ways) {
    for (Point& point : way.points) {
      if (moves) point.at = project(point.at);
      if (!keep_heights) point.at.y = 0;
    }
  }
  check_network(host, network, site);
  check_junctions(host, network);
  return network;
}

Roads write_layer(v1::IHost& host, const Roads& given, const Site& site, const Network& network, const Paved& paved) {
  const Projection project(given, site);
  RoadsData data{.templates = network.templates, .findings = given.findings(), .counts = given.counts()};
  for (RoadFinding& finding : data.findings) {
    if (project.moves()) finding.position = project(finding.position);
  }
  data.findings.insert(data.findings.end(), paved.findings.begin(), paved.findings.end());
  if (network.changed) {
    data.nodes = network.nodes;
    for (const Way& way : network.ways) {
      std::vector<Vec3d> line;
      line.reserve(way.points.size());
      for (const Point& point : way.points) line.push_back(point.at);
      data.add_edge(way.start, way.end, way.road_template, line);
    }
  }
  const Roads fresh = *make_roads(host, data);
  Builder builder(host, network.changed ? fresh : given);
  if (network.changed) {
    write_new_graph(builder, given, network);
  } else {
    for (const wayside_array& array : fresh.arrays()) {
      if (from_abi(array.name).starts_with("finding.")) builder.share(from_abi(array.name), array);
    }
    std::vector<double> crossfall(given.array<Vec3d>("points").size());
    for (std::size_t edge = 0; edge < network.ways.size(); ++edge) {
      std::size_t at = given.edges()[edge].first_point;
      for (const Point& point : network.ways[edge].points) crossfall[at++] = point.roll;
    }
    builder.copy("crossfall", crossfall).remove("roads.lanes");
  }
  if (project.target()) sdk::set_georeference(builder, *project.target());
  builder.value("final_heights", true).copy("edge_setbacks", paved.setbacks);
  return *set_placements(builder, paved.placements).seal<Roads>();
}

}  // namespace wayside::paving
