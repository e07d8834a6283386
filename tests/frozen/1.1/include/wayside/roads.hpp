// The roads of a world: a graph with centre lines to drive on, beside the placements of its meshes.
#pragma once

#include <numeric>

#include <wayside/placement.hpp>

namespace wayside {

/// A kind of road.
struct RoadTemplate {
  std::string name{};
  double width = 0;  ///< Kerb to kerb, in metres. Above 0.
  friend bool operator==(const RoadTemplate&, const RoadTemplate&) = default;
};

/// A road from one node to another.
struct RoadEdge {
  using Scalar = std::uint32_t;
  std::uint32_t start = 0;  ///< Among the nodes.
  std::uint32_t end = 0;
  std::uint32_t road_template = 0;  ///< Among the templates.
  std::uint32_t first_point = 0;    ///< With `point_count`, its centre line among the points.
  std::uint32_t point_count = 0;    ///< At least 2.
  friend constexpr bool operator==(const RoadEdge&, const RoadEdge&) = default;
};

/// A straight span that is no part of the graph.
struct Bridge {
  std::string name{};    ///< Of its kind.
  Vec3d start{}, end{};  ///< The middle of each end of the deck.
  double width = 0;      ///< In metres. Above 0.
  friend bool operator==(const Bridge&, const Bridge&) = default;
};

/// Something that the author of the roads should look at.
struct RoadFinding {
  std::string code{};  ///< The same for all findings of one sort, such as "near_miss".
  Severity severity = Severity::note;
  Vec3d position{};
  std::string message{};
  friend bool operator==(const RoadFinding&, const RoadFinding&) = default;
};

/// A figure that only some sources of roads have, such as how many edges a loader reversed.
struct RoadCount {
  std::string name{};
  std::uint64_t value = 0;
  friend bool operator==(const RoadCount&, const RoadCount&) = default;
};

/// A layer of a world, in the world's space.
class Roads : public View {
 public:
  static constexpr std::string_view type_name = "roads";
  using View::View;

  [[nodiscard]] std::span<const Vec3d> nodes() const { return array<Vec3d>("nodes"); }
  /// In their source's order.
  [[nodiscard]] std::span<const RoadEdge> edges() const { return array<RoadEdge>("edges"); }
  /// The middle of the road's surface, from start to end. Edges that meet at a node share their end point, which lies
  /// beside the node where a curve cuts the corner.
  [[nodiscard]] std::span<const Vec3d> center_line(const RoadEdge& edge) const {
    return array<Vec3d>("points").subspan(edge.first_point, edge.point_count);
  }
  /// The meshes.
  [[nodiscard]] Placements placements() const { return Placements(*this); }

  [[nodiscard]] std::vector<RoadTemplate> templates() const {
    const auto widths = array<double>("template.width");
    std::vector<RoadTemplate> list;
    for (const std::string_view name : texts("template.name")) {
      list.push_back({std::string(name), widths[list.size()]});
    }
    return list;
  }
  [[nodiscard]] std::vector<Bridge> bridges() const {
    const auto ends = array<std::array<Vec3d, 2>>("bridge.ends");
    const auto widths = array<double>("bridge.width");
    std::vector<Bridge> list;
    for (const std::string_view name : texts("bridge.name")) {
      const std::size_t i = list.size();
      list.push_back({std::string(name), ends[i][0], ends[i][1], widths[i]});
    }
    return list;
  }
  [[nodiscard]] std::vector<RoadFinding> findings() const {
    const auto severities = array<Severity>("finding.severity");
    const auto positions = array<Vec3d>("finding.position");
    const auto messages = texts("finding.message");
    std::vector<RoadFinding> list;
    for (const std::string_view code : texts("finding.code")) {
      const std::size_t i = list.size();
      list.push_back({std::string(code), severities[i], positions[i], std::string(messages[i])});
    }
    return list;
  }
  [[nodiscard]] std::vector<RoadCount> counts() const {
    const auto values = array<std::uint64_t>("count.value");
    std::vector<RoadCount> list;
    for (const std::string_view name : texts("count.name")) list.push_back({std::string(name), values[list.size()]});
    return list;
  }
  [[nodiscard]] std::optional<std::uint64_t> count(std::string_view name) const {
    for (const RoadCount& each : counts()) {
      if (each.name == name) return each.value;
    }
    return std::nullopt;
  }

  /// For each node, the connected part of the graph that it is in. Parts are numbered from 0 by their first nodes.
  [[nodiscard]] std::vector<std::uint32_t> components() const {
    std::vector<std::uint32_t> parent(nodes().size());
    std::iota(parent.begin(), parent.end(), 0U);
    const auto root = [&](std::uint32_t node) {
      while (parent[node] != node) node = parent[node] = parent[parent[node]];
      return node;
    };
    for (const RoadEdge& edge : edges()) {
      const std::uint32_t a = root(edge.start);
      const std::uint32_t b = root(edge.end);
      parent[(std::max)(a, b)] = (std::min)(a, b);
    }
    // A node's parent comes before it, so by then that entry holds the part's number.
    std::uint32_t parts = 0;
    for (std::size_t node = 0; node < parent.size(); ++node) {
      parent[node] = parent[node] == node ? parts++ : parent[parent[node]];
    }
    return parent;
  }
  [[nodiscard]] std::size_t component_count() const {
    const auto parts = components();
    return parts.empty() ? 0 : std::size_t{*std::max_element(parts.begin(), parts.end())} + 1;
  }
};

/// A roads layer that can still be changed. make_roads seals it.
struct RoadsData {
  std::vector<RoadTemplate> templates{};
  std::vector<Vec3d> nodes{};
  std::vector<RoadEdge> edges{};
  std::vector<Vec3d> points{};
  std::vector<Bridge> bridges{};
  std::vector<RoadFinding> findings{};
  std::vector<RoadCount> counts{};
  std::vector<Placement> placements{};

  void add_edge(std::uint32_t start, std::uint32_t end, std::uint32_t road_template,
                std::span<const Vec3d> center_line) {
    edges.push_back({start, end, road_template, static_cast<std::uint32_t>(points.size()),
                     static_cast<std::uint32_t>(center_line.size())});
    points.insert(points.end(), center_line.begin(), center_line.end());
  }
};

namespace detail {
template <class Row, class Field>
std::vector<Field> column_of(const std::vector<Row>& rows, Field Row::* field) {
  std::vector<Field> column;
  column.reserve(rows.size());
  for (const Row& row : rows) column.push_back(row.*field);
  return column;
}
}  // namespace detail

inline Result<Roads> make_roads(Store& store, const RoadsData& data) {
  using detail::column_of;
  std::vector<std::array<Vec3d, 2>> bridge_ends;
  bridge_ends.reserve(data.bridges.size());
  for (const Bridge& bridge : data.bridges) bridge_ends.push_back({bridge.start, bridge.end});

  Builder builder(store, Roads::type_name);
  builder.copy("nodes", data.nodes).copy("edges", data.edges).copy("points", data.points);
  builder.texts("template.name", column_of(data.templates, &RoadTemplate::name))
      .copy("template.width", column_of(data.templates, &RoadTemplate::width));
  builder.texts("bridge.name", column_of(data.bridges, &Bridge::name))
      .copy("bridge.ends", bridge_ends)
      .copy("bridge.width", column_of(data.bridges, &Bridge::width));
  builder.texts("finding.code", column_of(data.findings, &RoadFinding::code))
      .copy("finding.severity", column_of(data.findings, &RoadFinding::severity))
      .copy("finding.position", column_of(data.findings, &RoadFinding::position))
      .texts("finding.message", column_of(data.findings, &RoadFinding::message));
  builder.texts("count.name", column_of(data.counts, &RoadCount::name))
      .copy("count.value", column_of(data.counts, &RoadCount::value));
  return set_placements(builder, data.placements).seal<Roads>();
}

}  // namespace wayside
