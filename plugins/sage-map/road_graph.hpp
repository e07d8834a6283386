// The road graph: pairs of objects become edges, which meet in nodes and are aligned along their chains.
#pragma once

#include "findings.hpp"
#include "map_file.hpp"

namespace wayside::sage {

struct Node {
  Vec2d at;
  std::uint32_t road_template = 0;
  std::vector<std::uint32_t> edges;  ///< In file order.
};

struct Edge {
  std::array<std::uint32_t, 2> nodes{};  ///< Start and end, after alignment.
  std::array<std::uint32_t, 2> flags{};  ///< Of the file's first and second point.
  std::uint32_t road_template = 0;
  bool zero_length = false;  ///< In the file. Its second point has been moved a little to the east.
  bool flipped = false;

  /// 0 if `node` is its start, and 1 if it is its end.
  [[nodiscard]] std::size_t end_at(std::uint32_t node) const { return nodes[0] == node ? 0 : 1; }
};

struct BridgePair {
  Vec2d start, end;
  std::string name;
};

struct RoadGraph {
  std::vector<std::string> templates;  ///< In order of first use.
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<std::uint32_t> chain_order;  ///< Every edge, chain after chain, each from its first edge to its last.
  std::vector<BridgePair> bridges;
  std::size_t pairs = 0;
  std::size_t unnamed = 0;
  std::size_t zero_length = 0;
  std::size_t duplicates = 0;
  std::size_t stray_road_points = 0;
  std::size_t stray_bridge_points = 0;
};

RoadGraph build_graph(v1::IHost& host, std::span<const MapObject> objects, Findings& findings);

/// Reverses edges so that each chain runs the way of its first edge in the file.
void align(RoadGraph& graph);

bool has_zero_length_edge(const RoadGraph& graph, const Node& node);

/// What becomes of an edge's flags when it is reversed.
enum class FlagRule {
  game,    ///< Only the tight flag stays behind.
  stay,    ///< All stay behind, and the two edges of a corner must agree.
  follow,  ///< All follow their points.
};

enum class Corner { angled, broad, tight };

/// The corner that is asked for at a node with two edges.
Corner corner_at(const RoadGraph& graph, std::uint32_t node, FlagRule rule);
/// The corner that the same test would give if no flag were left behind.
Corner intended_corner_at(const RoadGraph& graph, std::uint32_t node, FlagRule rule);
/// Which end of an edge has a cap: 0 for its start and 1 for its end.
std::optional<std::size_t> capped_end(const RoadGraph& graph, const Edge& edge, FlagRule rule);

}  // namespace wayside::sage
