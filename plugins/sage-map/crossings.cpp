// Crossings: three or four arms end at the fixed stubs of a T, Y or X, whatever their real angles.
#include <wayside/sdk/text.hpp>

#include "layout.hpp"

namespace wayside::sage {

namespace {

struct Arm {
  Vec2d direction;
  std::vector<std::uint32_t> edges;
};

// A tile, how it lies, and the arm for each of its stubs.
struct Crossing {
  Tile tile;
  Vec2d along, across;
  std::array<std::size_t, 4> arms;
};

// Of more than six, only seven are given: that leaves too many even without two zero-length ones.
std::vector<Arm> arms_of(const Layout& layout, std::uint32_t node) {
  const RoadGraph& graph = layout.graph;
  std::vector<Arm> arms;
  for (const std::uint32_t index : graph.nodes[node].edges) {
    const Edge& edge = graph.edges[index];
    const Vec2d direction = unit(graph.nodes[edge.nodes[1 - edge.end_at(node)]].at - graph.nodes[node].at);
    const auto same = std::find_if(arms.begin(), arms.end(), [&](const Arm& arm) {
      return layout.rules.crossings == CrossingRule::gaps && length(arm.direction - direction) < 1e-12;
    });
    if (same != arms.end()) {
      same->edges.push_back(index);
    } else {
      arms.push_back({direction, {index}});
    }
    if (arms.size() > 6) break;
  }
  return arms;
}

std::pair<std::size_t, std::size_t> most_opposite(std::span<const Arm> arms) {
  std::pair<std::size_t, std::size_t> best{0, 1};
  for (std::size_t a = 0; a < arms.size(); ++a) {
    for (std::size_t b = a + 1; b < arms.size(); ++b) {
      const double least = dot(arms[best.first].direction, arms[best.second].direction);
      if (dot(arms[a].direction, arms[b].direction) < least) best = {a, b};
    }
  }
  return best;
}

Vec2d axis_of(const Arm& toward, const Arm& from) { return unit(toward.direction - from.direction, toward.direction); }

Crossing four_way(std::span<const Arm> arms) {
  auto [east, west] = most_opposite(arms);
  if (axis_of(arms[east], arms[west]).x < 0) std::swap(east, west);
  const Vec2d axis = axis_of(arms[east], arms[west]);
  std::size_t north = 0;
  while (north == east || north == west) ++north;
  std::size_t south = 6 - east - west - north;
  if (cross(axis, arms[north].direction) < cross(axis, arms[south].direction)) std::swap(north, south);
  return {Tile::cross, axis, left_of(axis), {east, west, north, south}};
}

Crossing wye(std::span<const Arm> arms, std::size_t stem) {
  const Vec2d up = arms[stem].direction;
  std::size_t left = (stem + 1) % 3;
  std::size_t right = (stem + 2) % 3;
  if (cross(up, arms[left].direction) < cross(up, arms[right].direction)) std::swap(left, right);
  return {Tile::wye, -left_of(up), up, {left, right, stem}};
}

// A T or a skew Y, on the through road from arm `first` to arm `second`.
Crossing branch(std::span<const Arm> arms, Tile tile, std::size_t first, std::size_t second) {
  const std::size_t third = 3 - first - second;
  Vec2d axis = axis_of(arms[second], arms[first]);
  const Vec2d side = cross(axis, arms[third].direction) < 0 ? -left_of(axis) : left_of(axis);
  // A T is never mirrored. A skew Y is, when its branch leans the other way.
  if (tile == Tile::tee ? cross(side, axis) < 0 : dot(axis, arms[third].direction) > 0) {
    axis = -axis;
    std::swap(first, second);
  }
  return {tile, side, axis, {first, second, third}};
}

std::optional<std::size_t> stem_of(std::span<const Arm> arms) {
  std::optional<std::size_t> stem;
  double best = Box::unbounded;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec2d own = arms[i].direction;
    const Vec2d a = arms[(i + 1) % 3].direction;
    const Vec2d b = arms[(i + 2) % 3].direction;
    if (cross(own, a) * cross(own, b) >= 0 || dot(own, a) >= 0 || dot(own, b) >= 0) continue;
    const double misfit = std::abs(dot(own, a) + 0.707) + std::abs(dot(own, b) + 0.707);
    if (misfit < best) std::tie(stem, best) = std::pair(i, misfit);
  }
  return stem;
}

Crossing three_way_as_the_game(std::span<const Arm> arms) {
  const auto [first, second] = most_opposite(arms);
  if (dot(arms[first].direction, arms[second].direction) >= std::cos(150 * degree)) {
    if (const auto stem = stem_of(arms)) return wye(arms, *stem);
  }
  const double lean = std::abs(dot(axis_of(arms[first], arms[second]), arms[3 - first - second].direction));
  return branch(arms, lean > std::cos(60 * degree) ? Tile::skew_wye : Tile::tee, first, second);
}

Crossing three_way_by_gaps(std::span<const Arm> arms) {
  using Angle = std::pair<double, std::size_t>;
  std::array<Angle, 3> around;
  for (std::size_t i = 0; i < 3; ++i) around[i] = {std::atan2(arms[i].direction.y, arms[i].direction.x), i};
  std::sort(around.begin(), around.end());
  // Each gap, with the arm that is opposite it.
  std::array<Angle, 3> gaps{{{around[1].first - around[0].first, around[2].second},
                             {around[2].first - around[1].first, around[0].second},
                             {around[0].first - around[2].first + 360 * degree, around[1].second}}};
  std::sort(gaps.begin(), gaps.end());
  if (gaps[2].first < 150 * degree) return wye(arms, gaps[0].second);
  const Tile tile = gaps[1].first - gaps[0].first < 45 * degree ? Tile::tee : Tile::skew_wye;
  return branch(arms, tile, gaps[0].second, gaps[1].second);
}

void build(Layout& layout, std::uint32_t index, std::span<const Arm> arms, const Crossing& crossing) {
  const Node& node = layout.graph.nodes[index];
  layout.add_tile(crossing.tile, node.road_template, node.at, crossing.along, crossing.across);
  const auto stubs = tile_stubs(crossing.tile);
  for (std::size_t i = 0; i < stubs.size(); ++i) {
    const Vec2d stub = crossing.along * stubs[i].x + crossing.across * stubs[i].y;
    for (const std::uint32_t edge : arms[crossing.arms[i]].edges) {
      Strip& strip = layout.strips[edge];
      const std::size_t end = layout.graph.edges[edge].end_at(index);
      strip.ends[end] = {node.at + stub * layout.templates[node.road_template].width,
                         left_of(unit(end == 0 ? stub : -stub)) * strip.half_width,
                         {node.at}};
    }
  }
}

// A zero-length segment is an arm like any other to the game, but the map's author cannot see it.
void review_arms(const RoadGraph& graph, const Node& node, std::span<const Arm> arms, Findings& findings) {
  const auto is_unseen = [&](std::uint32_t edge) { return graph.edges[edge].zero_length; };
  const auto seen = std::count_if(arms.begin(), arms.end(), [&](const Arm& arm) {
    return !std::all_of(arm.edges.begin(), arm.edges.end(), is_unseen);
  });
  if (arms.size() < 3 || (seen == std::ssize(arms) && seen <= 4)) return;
  const std::string& name = graph.templates[node.road_template];
  if (seen > 4) {
    const auto unseen = std::count_if(node.edges.begin(), node.edges.end(), is_unseen);
    findings.add({Severity::warning, Code::many_arms, name, node.at,
                  std::to_string(std::ssize(node.edges) - unseen) + " arms of " + sdk::quote(name) +
                      (unseen > 0 ? " and a zero-length segment" : "") +
                      " meet, but a crossing has at most 4, so they only overlap"});
    return;
  }
  const std::string outcome = arms.size() > 4 ? "so the crossing is not built and they only overlap"
                                              : "so a crossing of " + std::to_string(arms.size()) + " is built";
  findings.add({Severity::warning, arms.size() > 4 ? Code::many_arms : Code::zero_length, name, node.at,
                "a zero-length segment of " + sdk::quote(name) + " adds an arm to the " + std::to_string(seen) +
                    " that can be seen, " + outcome + "; delete it"});
}

}  // namespace

void add_crossings(Layout& layout, Findings& findings) {
  const auto three_way = layout.rules.crossings == CrossingRule::game ? three_way_as_the_game : three_way_by_gaps;
  for (std::uint32_t node = 0; node < layout.graph.nodes.size(); ++node) {
    if (layout.graph.nodes[node].edges.size() < 3) continue;
    const std::vector<Arm> arms = arms_of(layout, node);
    review_arms(layout.graph, layout.graph.nodes[node], arms, findings);
    if (arms.size() == 3) build(layout, node, arms, three_way(arms));
    if (arms.size() == 4) build(layout, node, arms, four_way(arms));
  }
  for (Strip& strip : layout.strips) {
    strip.direction = unit(strip.ends[1].center - strip.ends[0].center, strip.direction);
  }
}

}  // namespace wayside::sage
