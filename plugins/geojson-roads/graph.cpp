// Lines become edges, which end wherever a position is shared.
#include <map>

#include "lines.hpp"

namespace wayside::geojson {

namespace {

using Key = std::pair<double, double>;

Key key_of(const Position& position) { return {position.at.x, position.at.y}; }

/// Without those that repeat the one before. A line of no length keeps two, so that paving can report it.
std::vector<Position> distinct_positions(const RoadLine& line) {
  std::vector<Position> kept;
  for (const Position& position : line.positions) {
    if (kept.empty() || kept.back().at != position.at) kept.push_back(position);
  }
  if (kept.size() == 1) kept.push_back(kept.front());
  return kept;
}

class GraphBuilder {
 public:
  explicit GraphBuilder(std::span<const RoadLine> lines) {
    for (const RoadLine& line : lines) {
      for (const Position& position : distinct_positions(line)) uses_.push_back(key_of(position));
    }
    std::sort(uses_.begin(), uses_.end());
  }

  void add(const RoadLine& line) {
    const std::uint32_t road_template = template_of(line.kind);
    const std::vector<Position> positions = distinct_positions(line);
    std::uint32_t start = node_at(positions.front());
    std::vector<Vec3d> points{data_.nodes[start]};
    for (std::size_t i = 1; i < positions.size(); ++i) {
      if (i + 1 < positions.size() && !is_shared(positions[i])) {
        points.push_back(point_of(positions[i]));
        continue;
      }
      const std::uint32_t end = node_at(positions[i]);
      points.push_back(data_.nodes[end]);
      if (line.kind.span) {
        spans_.push_back({static_cast<std::uint32_t>(data_.edges.size()), *line.kind.span, 0,
                          static_cast<std::uint32_t>(points.size() - 1)});
      }
      data_.add_edge(std::exchange(start, end), end, road_template, points);
      points = {data_.nodes[end]};
    }
  }

  Roads seal(Store& store) const {
    Builder layer(store, *make_roads(store, data_));
    return *layer.copy("edge_spans", spans_).copy("template.lane_counts", lane_counts_).seal<Roads>();
  }

 private:
  static Vec3d point_of(const Position& position) {
    return {position.at.x, position.altitude.value_or(0), position.at.y};
  }

  [[nodiscard]] bool is_shared(const Position& position) const {
    const auto [first, last] = std::equal_range(uses_.begin(), uses_.end(), key_of(position));
    return last - first > 1;
  }

  std::uint32_t node_at(const Position& position) {
    const auto [node, is_new] = nodes_.try_emplace(key_of(position), static_cast<std::uint32_t>(nodes_.size()));
    if (is_new) data_.nodes.push_back(point_of(position));
    return node->second;
  }

  std::uint32_t template_of(const RoadKind& kind) {
    const auto [found, is_new] =
        templates_.try_emplace({kind.name, kind.width, kind.lanes.forward, kind.lanes.backward},
                               static_cast<std::uint32_t>(templates_.size()));
    if (is_new) {
      const std::size_t number = ++names_[kind.name];
      data_.templates.push_back({number == 1 ? kind.name : kind.name + " " + std::to_string(number), kind.width});
      lane_counts_.push_back(kind.lanes);
    }
    return found->second;
  }

  std::vector<Key> uses_;  // Every position, sorted.
  std::map<Key, std::uint32_t> nodes_;
  std::map<std::tuple<std::string, double, std::uint32_t, std::uint32_t>, std::uint32_t> templates_;
  std::map<std::string, std::size_t> names_;  // How many templates have each.
  RoadsData data_;
  std::vector<RoadSpan> spans_;
  std::vector<LaneCounts> lane_counts_;
};

}  // namespace

Roads join_lines(v1::IHost& host, std::span<const RoadLine> lines) {
  GraphBuilder graph(lines);
  for (const RoadLine& line : lines) {
    host.check_cancelled().value();
    graph.add(line);
  }
  return graph.seal(host);
}

}  // namespace wayside::geojson
