#include "road_graph.hpp"

#include <map>
#include <set>

#include <wayside/sdk/text.hpp>

namespace wayside::sage {

namespace {

// A hundred times the size of the largest maps. Out here the quarter unit that lengthens an empty segment still counts.
constexpr float farthest = 1e6F;
// Forty times what the game can draw. Each join may move every template in the draw order.
constexpr std::size_t most_templates = 4096;

Vec2d widen(Vec2f at) { return {at.x, at.y}; }
bool is_usable(Vec2f at) { return std::abs(at.x) <= farthest && std::abs(at.y) <= farthest; }
std::string template_of(const MapObject& object) { return sdk::name_to_utf8(object.name); }
std::string quoted(const MapObject& object) { return sdk::quote(template_of(object)); }

class GraphBuilder {
 public:
  explicit GraphBuilder(Findings& findings) : findings_(findings) {}

  void add_road(const MapObject& first, MapObject second) {
    ++graph_.pairs;
    if (!check_usable(first, second)) return;
    const Vec2d middle = (widen(first.at) + widen(second.at)) / 2.0;
    if (first.name.empty() || second.name.empty()) {
      ++graph_.unnamed;
      findings_.note(Code::unnamed, {}, middle, "a road segment names no template; it is left out");
      return;
    }
    const bool zero_length = first.at == second.at;
    if (zero_length) {
      ++graph_.zero_length;
      second.at.x += 0.25F;
    }
    const Point from{first.at.x, first.at.y};
    const Point to{second.at.x, second.at.y};
    if (!segments_.emplace(std::min(from, to), std::max(from, to)).second) {
      ++graph_.duplicates;
      const std::string segment = zero_length
                                      ? "a zero-length segment of " + quoted(first)
                                      : "the " + quoted(first) + " segment from " + coordinates(widen(first.at)) +
                                            " to " + coordinates(widen(second.at));
      findings_.note(Code::duplicate, template_of(first), middle,
                     segment + " lies on an earlier one, so it is not drawn; delete it");
      return;
    }
    const auto [known, added] = templates_.try_emplace(first.name, static_cast<std::uint32_t>(templates_.size()));
    if (added) graph_.templates.push_back(template_of(first));
    if (graph_.templates.size() > most_templates) {
      throw Failure(failed("at " + coordinates(middle) + ": with " + quoted(first) + " the map uses more than " +
                           std::to_string(most_templates) + " road templates, the most that can be read"));
    }
    const std::uint32_t road_template = known->second;
    graph_.edges.push_back({{attach(from, road_template), attach(to, road_template)},
                            {first.flags, second.flags},
                            road_template,
                            zero_length});
  }

  void add_bridge(const MapObject& first, const MapObject& second) {
    if (!check_usable(first, second)) return;
    graph_.bridges.push_back({widen(first.at), widen(second.at), template_of(first)});
  }

  void add_single(const MapObject& object) {
    const bool road = (object.flags & (flag::road_start | flag::road_end)) != 0;
    if (!road && (object.flags & (flag::bridge_start | flag::bridge_end)) == 0) return;
    ++(road ? graph_.stray_road_points : graph_.stray_bridge_points);
    if (!check_usable(object, object)) return;
    findings_.note(Code::stray_point, template_of(object), widen(object.at),
                   (road ? "a stray road point of " : "a stray bridge point of ") + quoted(object) +
                       " has no partner, so it is not drawn; delete it");
  }

  RoadGraph take() { return std::move(graph_); }

 private:
  using Point = std::pair<float, float>;

  bool check_usable(const MapObject& first, const MapObject& second) {
    if (is_usable(first.at) && is_usable(second.at)) return true;
    const Vec2f bad = is_usable(first.at) ? second.at : first.at;
    const Vec2f other = is_usable(first.at) ? first.at : second.at;
    findings_.add({Severity::warning, Code::bad_position, template_of(first), is_usable(other) ? widen(other) : Vec2d(),
                   quoted(first) + " has a point at " + coordinates(widen(bad)) + ", far off any map; it is left out"});
    return false;
  }

  // The node for an end of the edge that is about to be added.
  std::uint32_t attach(Point at, std::uint32_t road_template) {
    const auto [known, added] = nodes_.try_emplace({at, road_template}, static_cast<std::uint32_t>(nodes_.size()));
    if (added) graph_.nodes.push_back({{at.first, at.second}, road_template});
    graph_.nodes[known->second].edges.push_back(static_cast<std::uint32_t>(graph_.edges.size()));
    return known->second;
  }

  Findings& findings_;
  RoadGraph graph_;
  std::map<std::string_view, std::uint32_t> templates_;
  std::map<std::pair<Point, std::uint32_t>, std::uint32_t> nodes_;
  std::set<std::pair<Point, Point>> segments_;
};

// Aligns the chain that goes on from one end of `first`, and appends its edges to the chain order.
void walk(RoadGraph& graph, std::uint32_t first, std::size_t end, std::vector<bool>& aligned) {
  for (std::uint32_t current = first;;) {
    const std::uint32_t node = graph.edges[current].nodes[end];
    // Only a node's first two edges form a chain.
    const auto& edges = graph.nodes[node].edges;
    if (edges.size() < 2 || (current != edges[0] && current != edges[1])) return;
    current = current == edges[0] ? edges[1] : edges[0];
    if (aligned[current]) return;
    aligned[current] = true;
    graph.chain_order.push_back(current);
    Edge& edge = graph.edges[current];
    edge.flipped = edge.nodes[end] == node;
    if (edge.flipped) std::swap(edge.nodes[0], edge.nodes[1]);
  }
}

std::uint32_t flags_at(const Edge& edge, std::size_t end, bool follow) {
  return edge.flags[follow && edge.flipped ? 1 - end : end];
}

Corner corner_by(const RoadGraph& graph, std::uint32_t node, FlagRule rule, bool follow) {
  const auto& edges = graph.nodes[node].edges;
  const std::size_t leaving = graph.edges[edges[0]].end_at(node);
  const Edge& out = graph.edges[edges[leaving]];
  if (rule == FlagRule::stay) {
    const std::uint32_t agreed = flags_at(graph.edges[edges[1 - leaving]], 1, follow) & flags_at(out, 0, follow);
    if ((agreed & flag::tight) != 0) return Corner::tight;
    return (agreed & flag::angled) != 0 ? Corner::angled : Corner::broad;
  }
  if ((flags_at(out, 0, true) & flag::angled) != 0) return Corner::angled;
  return (flags_at(out, 0, follow) & flag::tight) != 0 ? Corner::tight : Corner::broad;
}

}  // namespace

RoadGraph build_graph(v1::IHost& host, std::span<const MapObject> objects, Findings& findings) {
  GraphBuilder builder(findings);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (i % 4096 < 2) host.check_cancelled().value();
    const auto is_pair = [&](std::uint32_t first, std::uint32_t second) {
      return (objects[i].flags & first) != 0 && i + 1 < objects.size() && (objects[i + 1].flags & second) != 0;
    };
    if (is_pair(flag::road_start, flag::road_end)) {
      builder.add_road(objects[i], objects[i + 1]);
      ++i;
    } else if (is_pair(flag::bridge_start, flag::bridge_end)) {
      builder.add_bridge(objects[i], objects[i + 1]);
      ++i;
    } else {
      builder.add_single(objects[i]);
    }
  }
  return builder.take();
}

void align(RoadGraph& graph) {
  std::vector<bool> aligned(graph.edges.size());
  auto& order = graph.chain_order;
  for (std::uint32_t first = 0; first < graph.edges.size(); ++first) {
    if (aligned[first]) continue;
    aligned[first] = true;
    const auto chain = std::ssize(order);
    order.push_back(first);
    walk(graph, first, 0, aligned);
    std::reverse(order.begin() + chain, order.end());
    walk(graph, first, 1, aligned);
  }
}

bool has_zero_length_edge(const RoadGraph& graph, const Node& node) {
  return std::any_of(node.edges.begin(), node.edges.end(), [&](auto edge) { return graph.edges[edge].zero_length; });
}

Corner corner_at(const RoadGraph& graph, std::uint32_t node, FlagRule rule) {
  return corner_by(graph, node, rule, rule == FlagRule::follow);
}

Corner intended_corner_at(const RoadGraph& graph, std::uint32_t node, FlagRule rule) {
  return corner_by(graph, node, rule, true);
}

std::optional<std::size_t> capped_end(const RoadGraph& graph, const Edge& edge, FlagRule rule) {
  for (const std::size_t end : {1U, 0U}) {
    const bool loose = graph.nodes[edge.nodes[end]].edges.size() == 1;
    if (loose && (flags_at(edge, end, rule != FlagRule::stay) & flag::cap) != 0) return end;
  }
  return std::nullopt;
}

}  // namespace wayside::sage
