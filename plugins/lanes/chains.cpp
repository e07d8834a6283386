// From a layer's edges and bridges to stretches.
#include "network.hpp"

namespace wayside::lanes {

namespace {

constexpr double furthest = 1e9;  // Beyond this, doubles are too coarse for the curves of a lane.

Section section_of(double width, std::span<const LaneCounts> given, std::size_t index, double lane_width) {
  const double half_width = std::clamp(width / 2, 0.1, 1e4);
  if (index < given.size()) return {half_width, given[index]};
  // Lanes may be a little narrower than asked for, so that a road of 13 m has four.
  const auto each = static_cast<std::uint32_t>(std::clamp(half_width / lane_width + 0.25, 1.0, 1.0 * LaneCounts::most));
  return {half_width, {each, each}};
}

void check_reach(Vec3d point, std::string_view what, std::size_t index) {
  if (std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) <= furthest) return;
  throw Failure(failed(std::string(what) + " " + std::to_string(index) +
                       " is more than a million kilometres from the origin, which is too far for lanes"));
}

class Chainer {
 public:
  Chainer(const Roads& roads, double lane_width)
      : edges_(roads.edges()),
        points_(roads.array<Vec3d>("points")),
        crossfalls_(roads.array<double>("crossfall")),
        setbacks_(roads.array<std::array<double, 2>>("edge_setbacks")),
        arms_(roads.nodes().size()),
        taken_(edges_.size()) {
    const auto counts = roads.array<LaneCounts>("template.lane_counts");
    for (const double width : roads.array<double>("template.width")) {
      sections_.push_back(section_of(width, counts, sections_.size(), lane_width));
    }
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
      taken_[edge] = sections_[edges_[edge].road_template].lanes == LaneCounts();
      if (taken_[edge]) continue;
      for (const std::uint32_t end : {0U, 1U}) arms_[node_at({edge, end})].push_back({edge, end});
    }
  }

  /// The whole chain that an edge is in. Nothing if it has been given already, or is not drivable.
  std::optional<Stretch> take(std::uint32_t edge) {
    if (taken_[edge]) return std::nullopt;
    EdgeEnd first{edge, 0};
    for (auto before = beyond(first); before && before->edge != edge; before = beyond(first)) first = before->other();

    Stretch stretch{.section = section_from(first)};
    EdgeEnd last;
    for (std::optional<EdgeEnd> next = first; next && !taken_[next->edge]; next = beyond(last)) {
      taken_[next->edge] = true;
      append(*next, stretch.line);
      last = next->other();
    }
    measure(stretch.line);
    stretch.joints = {node_at(first), node_at(last)};
    if (setbacks_.size() == edges_.size())
      stretch.setbacks = {setbacks_[first.edge][first.end], setbacks_[last.edge][last.end]};
    return stretch;
  }

 private:
  struct EdgeEnd {
    std::uint32_t edge = 0, end = 0;
    [[nodiscard]] EdgeEnd other() const { return {edge, 1 - end}; }
    friend bool operator==(const EdgeEnd&, const EdgeEnd&) = default;
  };

  [[nodiscard]] std::uint32_t node_at(EdgeEnd at) const {
    return at.end == 0 ? edges_[at.edge].start : edges_[at.edge].end;
  }
  [[nodiscard]] Section section_from(EdgeEnd at) const {
    const Section& section = sections_[edges_[at.edge].road_template];
    return at.end == 0 ? section : section.reversed();
  }

  /// The end of the edge by which the same road carries on.
  [[nodiscard]] std::optional<EdgeEnd> beyond(EdgeEnd at) const {
    const std::vector<EdgeEnd>& arms = arms_[node_at(at)];
    if (arms.size() != 2) return std::nullopt;
    const EdgeEnd next = arms[arms[0] == at ? 1 : 0];
    return section_from(next) == section_from(at).reversed() ? std::optional(next) : std::nullopt;
  }

  void append(EdgeEnd from, Line& line) const {
    const RoadEdge& edge = edges_[from.edge];
    for (std::uint32_t i = 0; i < edge.point_count; ++i) {
      const std::size_t point = edge.first_point + (from.end == 0 ? i : edge.point_count - 1 - i);
      check_reach(points_[point], "edge", from.edge);
      const double crossfall = point < crossfalls_.size() ? crossfalls_[point] : 0;
      line.push_back({.at = points_[point], .crossfall = from.end == 0 ? crossfall : -crossfall, .edge = from.edge});
    }
  }

  std::span<const RoadEdge> edges_;
  std::span<const Vec3d> points_;
  std::span<const double> crossfalls_;
  std::span<const std::array<double, 2>> setbacks_;
  std::vector<Section> sections_;
  std::vector<std::vector<EdgeEnd>> arms_;  // Of each node.
  std::vector<bool> taken_;
};

void add_bridges(const Roads& roads, double lane_width, Network& network) {
  const auto counts = roads.array<LaneCounts>("bridge.lane_counts");
  const std::vector<Bridge> bridges = roads.bridges();
  for (std::size_t i = 0; i < bridges.size(); ++i) {
    Stretch stretch{.section = section_of(bridges[i].width, counts, i, lane_width), .is_bridge = true};
    if (stretch.section.lanes == LaneCounts()) continue;
    for (const Vec3d end : {bridges[i].start, bridges[i].end}) {
      check_reach(end, "bridge", i);
      stretch.line.push_back({.at = end, .edge = static_cast<std::uint32_t>(roads.edges().size() + i)});
    }
    measure(stretch.line);
    stretch.joints = {network.joints.add(), network.joints.add()};
    network.stretches.push_back(std::move(stretch));
  }
}

}  // namespace

Network chain_edges(v1::IHost& host, const Roads& roads, double lane_width, bool with_bridges) {
  // Edges may share their points, so a small layer can stand for a great many.
  std::uint64_t points = 0;
  for (const RoadEdge& edge : roads.edges()) points += edge.point_count;
  host.check_limit(Limit::vertices, points, "points of centre lines").value();

  Network network{roads.nodes().size(), Groups(roads.nodes().size())};
  Chainer chainer(roads, lane_width);
  const std::size_t edges = roads.edges().size();
  for (std::uint32_t edge = 0; edge < edges; ++edge) {
    if (auto stretch = chainer.take(edge)) network.stretches.push_back(*std::move(stretch));
  }
  if (with_bridges) add_bridges(roads, lane_width, network);
  return network;
}

}  // namespace wayside::lanes
