#include "lint.hpp"

#include <set>

#include <wayside/sdk/text.hpp>

#include "point_tree.hpp"

namespace wayside::sage {

namespace {

constexpr std::size_t max_templates = 100;
constexpr std::size_t max_bridges = 200;

// Whether only a zero-length segment ends there.
bool is_unseen(const RoadGraph& graph, const Node& node) {
  return node.edges.size() == 1 && has_zero_length_edge(graph, node);
}

// Templates lie far apart along the third axis, so no search reaches from one into another.
Vec3d place_of(const Node& node) { return {node.at.x, node.at.y, node.road_template * 1e7}; }

// The nearest node of the same template, other than the ends of the loose end's own edge. Among equals, the first.
std::optional<std::uint32_t> nearest_within(const RoadGraph& graph, PointTree& tree, const Node& loose, double reach) {
  const Vec3d from = place_of(loose);
  const auto& own = graph.edges[loose.edges[0]].nodes;
  std::pair<double, std::uint32_t> best{reach * reach, UINT32_MAX};
  tree.search(
      from, [&](const Box& box) { return squared_distance(box, from) <= best.first; },
      [&](const PointTree::Point& other) {
        if (other.number != own[0] && other.number != own[1]) {
          best = std::min(best, {dot(other.at - from, other.at - from), other.number});
        }
        return false;
      });
  return best.second != UINT32_MAX ? std::optional(best.second) : std::nullopt;
}

void find_near_misses(v1::IHost& host, const RoadGraph& graph, double reach, Findings& findings) {
  std::vector<PointTree::Point> points(graph.nodes.size());
  for (std::uint32_t i = 0; i < points.size(); ++i) points[i] = {place_of(graph.nodes[i]), i};
  PointTree tree(std::move(points));
  std::set<std::pair<std::uint32_t, std::uint32_t>> reported;
  for (std::uint32_t i = 0; i < graph.nodes.size(); ++i) {
    const Node& loose = graph.nodes[i];
    if (loose.edges.size() != 1) continue;
    host.check_cancelled().value();
    const auto other = nearest_within(graph, tree, loose, reach);
    if (!other || !reported.insert(std::minmax(i, *other)).second) continue;
    const Vec2d at = graph.nodes[*other].at;
    const std::string& name = graph.templates[loose.road_template];
    if (is_unseen(graph, loose) || is_unseen(graph, graph.nodes[*other])) {
      findings.note(Code::zero_length, name, is_unseen(graph, loose) ? loose.at : at,
                    "a zero-length segment of " + sdk::quote(name) + " lies " + decimal(length(at - loose.at), 3) +
                        " from another point, and is not connected to it; delete it unless it is a marking");
      continue;
    }
    findings.note(Code::near_miss, name, loose.at,
                  "an end of " + sdk::quote(name) + " misses the point at " + coordinates(at) + " by " +
                      decimal(length(at - loose.at), 3) + ", so they are not connected; snap them together");
  }
}

std::string name_of(Corner corner) {
  if (corner == Corner::angled) return "angled";
  return corner == Corner::broad ? "broad" : "tight";
}

void check_corners(const RoadGraph& graph, FlagRule rule, Findings& findings) {
  for (std::uint32_t i = 0; i < graph.nodes.size(); ++i) {
    const Node& node = graph.nodes[i];
    if (node.edges.size() != 2) continue;
    const Corner drawn = corner_at(graph, i, rule);
    const Corner intended = intended_corner_at(graph, i, rule);
    if (drawn == intended) continue;
    const std::string& name = graph.templates[node.road_template];
    findings.note(Code::changed_corner, name, node.at,
                  "a corner of " + sdk::quote(name) + " is marked " + name_of(intended) + " but comes out " +
                      name_of(drawn) +
                      ", as a reversed segment leaves its flags behind; redraw it the other way round");
  }
}

// Each template is reported where it is first used.
void check_templates(const Layout& layout, const TemplateSet& definitions, Findings& findings) {
  const std::string missing = " is not defined in " + std::string(file_name(definitions.source()));
  std::uint32_t next = 0;
  for (const Node& node : layout.graph.nodes) {
    if (node.road_template != next) continue;
    const Template& road = layout.templates[next++];
    if (road.position) continue;
    const std::string hint =
        road.other_spelling.empty() ? "" : ", which has " + sdk::quote(road.other_spelling) + " in other letter case";
    findings.add({Severity::warning, Code::unknown_template, road.name, node.at,
                  ("the road template " + sdk::quote(road.name)).append(missing).append(hint) + "; it is drawn " +
                      decimal(road.width) + " wide"});
  }
  std::set<std::string_view> seen;
  for (const BridgePair& bridge : layout.graph.bridges) {
    if (!seen.insert(bridge.name).second || definitions.bridge_scale(bridge.name)) continue;
    findings.note(Code::unknown_template, bridge.name, bridge.start,
                  "the bridge template " + sdk::quote(bridge.name) + missing);
  }
}

void check_limits(const Layout& layout, const LintSettings& settings, Findings& findings) {
  const auto check = [&](std::span<const Vec2d> places, std::size_t most, const std::string& what) {
    if (places.size() <= most) return;
    findings.add({settings.is_generals ? Severity::warning : Severity::note, Code::over_limit, what, places[most],
                  "the map has " + std::to_string(places.size()) + " " + what + ", but Zero Hour draws only " +
                      std::to_string(most) + "; " + std::to_string(places.size() - most) +
                      " would vanish, such as this one"});
  };
  std::vector<Vec2d> pieces;
  for (const Piece& piece : layout.pieces) {
    if (!piece.is_filler) pieces.push_back(piece.anchor);
  }
  check(pieces, settings.max_pieces, "road pieces");

  std::vector<Vec2d> templates;
  for (const Node& node : layout.graph.nodes) {
    if (node.road_template == templates.size()) templates.push_back(node.at);
  }
  check(templates, max_templates, "road templates");

  std::vector<Vec2d> bridges;
  bridges.reserve(layout.graph.bridges.size());
  for (const BridgePair& bridge : layout.graph.bridges) bridges.push_back(bridge.start);
  check(bridges, max_bridges, "bridges");
}

// These concern the user's set-up and not the map, so they have no place.
void report_stand_ins(v1::IHost& host, std::span<const Template> templates, const TemplateSet& definitions) {
  if (!definitions.is_defined() && !templates.empty()) {
    host.report({Severity::note,
                 "no Roads.ini or Roads.xml is near the map, so widths are guessed from names and textures are "
                 "generated; name the file with the parameter 'templates' [no_templates]"});
  }
  const auto lacks_texture = [](const Template& road) { return road.position && !road.texture; };
  if (const auto first = std::find_if(templates.begin(), templates.end(), lacks_texture); first != templates.end()) {
    host.report({Severity::note,
                 "textures are generated for " + std::to_string(std::count_if(first, templates.end(), lacks_texture)) +
                     " of the road templates, such as " + sdk::quote(first->name) +
                     ", whose files were not found; name their folder with the parameter 'textures' [no_textures]"});
  }
}

}  // namespace

void lint(v1::IHost& host, const Layout& layout, const TemplateSet& definitions, const LintSettings& settings,
          Findings& findings) {
  report_stand_ins(host, layout.templates, definitions);
  find_near_misses(host, layout.graph, settings.near_miss, findings);
  check_corners(layout.graph, layout.rules.flags, findings);
  if (definitions.is_defined()) check_templates(layout, definitions, findings);
  check_limits(layout, settings, findings);
}

}  // namespace wayside::sage
