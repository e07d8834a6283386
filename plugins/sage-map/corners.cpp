// Corners, where two edges meet: an arc of 30 degree pieces where one is asked for and fits, and otherwise a mitre.
#include <wayside/sdk/text.hpp>

#include "layout.hpp"

namespace wayside::sage {

namespace {

constexpr double least_curve = 27 * degree;
constexpr double least_straight = 0.5;  // What a curve must leave of each edge.
constexpr double sharpest_mitre = 120 * degree;

struct Bend {
  std::uint32_t node;
  std::uint32_t road_template;
  Strip* in;
  Strip* out;
  double turn;  // From 0 for straight on.
  double side;  // 1 to the left, -1 to the right.
};

Vec2d turned(Vec2d direction, double angle) {
  return direction * std::cos(angle) + left_of(direction) * std::sin(angle);
}

std::vector<Bend> bends_along_chains(Layout& layout) {
  std::vector<Bend> bends;
  for (const std::uint32_t edge : layout.graph.chain_order) {
    const std::uint32_t index = layout.graph.edges[edge].nodes[1];
    const Node& node = layout.graph.nodes[index];
    if (node.edges.size() != 2) continue;
    Strip& in = layout.strips[edge];
    Strip& out = layout.strips[node.edges[node.edges[0] == edge ? 1 : 0]];
    const double angle = std::atan2(cross(in.direction, out.direction), dot(in.direction, out.direction));
    bends.push_back({index, node.road_template, &in, &out, std::abs(angle), angle < 0 ? -1.0 : 1.0});
  }
  return bends;
}

void build_curve(Layout& layout, const Bend& bend, Tile tile, double radius, double cut) {
  StripEnd& from = bend.in->ends[1];
  StripEnd& to = bend.out->ends[0];
  from.center = from.center - bend.in->direction * cut;
  to.center = to.center + bend.out->direction * cut;
  const Vec2d pivot = from.center + left_of(bend.in->direction) * (bend.side * radius);

  // The tile turns left, so a right turn is drawn from its other end. One piece starts there and the others are
  // stepped back from the far end, which makes the remainder an overlap.
  const Vec2d first = bend.side > 0 ? bend.in->direction : -bend.out->direction;
  const int pieces = static_cast<int>(std::ceil(bend.turn / curve_step - 1e-6));
  for (int i = 0; i < pieces; ++i) {
    const Vec2d along = i == 0 ? first : turned(first, bend.turn - (pieces - i) * curve_step);
    layout.add_tile(tile, bend.road_template, pivot - left_of(along) * radius, along, left_of(along));
  }
  ++(tile == Tile::broad ? layout.broad_curves : layout.tight_curves);

  const int steps = 2 * pieces;  // For each edge's half of the centre line.
  const auto point = [&](int step) {
    return pivot + turned(from.center - pivot, bend.side * bend.turn * step / (2 * steps));
  };
  for (int i = 1; i <= steps; ++i) {
    from.lead.push_back(point(i));
    to.lead.push_back(point(2 * steps - i));
  }
}

bool try_curve(Layout& layout, const Bend& bend, Findings& findings) {
  const Corner corner = corner_at(layout.graph, bend.node, layout.rules.flags);
  if (corner == Corner::angled || bend.turn < least_curve) return false;
  const Template& road = layout.templates[bend.road_template];
  const Tile tile = corner == Corner::broad ? Tile::broad : Tile::tight;
  const double radius = curve_radius(tile) * road.width;
  const double cut = radius * std::tan(bend.turn / 2);
  const double room = std::min(bend.in->size(), bend.out->size());
  if (room - cut >= least_straight) {
    build_curve(layout, bend, tile, radius, cut);
    return true;
  }
  const Node& node = layout.graph.nodes[bend.node];
  if (has_zero_length_edge(layout.graph, node)) {
    findings.note(Code::zero_length, road.name, node.at,
                  "a zero-length segment of " + sdk::quote(road.name) +
                      " makes a mitred corner of what looks like the road's end; delete it");
    return false;
  }
  const std::string need = bend.turn > 179 * degree ? "turns right back"
                                                    : "needs " + decimal(cut + least_straight, 4) +
                                                          " of each segment and has " + decimal(room, 4);
  findings.note(Code::mitre, road.name, node.at,
                (tile == Tile::broad ? "a broad curve of " : "a tight curve of ") + sdk::quote(road.name) + " " + need +
                    ", so it falls back to a mitre");
  return false;
}

// Extends the outer border of one strip past its square end, up to the line that halves the corner.
void add_filler(Layout& layout, const Bend& bend, const Strip& strip, Vec2d onward, double reach) {
  const Vec2d node = bend.in->ends[1].center;
  const Vec2d border = left_of(strip.direction) * (-bend.side * strip.half_width);
  const Vec2d halving = unit(bend.in->direction - bend.out->direction);
  const Vec2d tip = border + onward * reach;
  layout.pieces.push_back({Tile::straight,
                           bend.road_template,
                           strip.ends[0].center,
                           strip.direction,
                           left_of(strip.direction),
                           {node + border, node + tip, node + halving * dot(tip, halving), node},
                           true});
}

void build_mitre(Layout& layout, const Bend& bend) {
  Strip& in = *bend.in;
  Strip& out = *bend.out;
  const double setback = in.half_width * std::tan(bend.turn / 2);
  if (bend.turn <= sharpest_mitre && in.has_room(1, setback) && out.has_room(0, setback)) {
    const Vec2d left = left_of(in.direction + out.direction) * (in.half_width / (1 + std::cos(bend.turn)));
    in.ends[1].left = left;
    out.ends[0].left = left;
  } else if (setback > 0) {
    // The borders would meet far out, or beyond the end of a short edge: either is a spike.
    add_filler(layout, bend, in, in.direction, std::min(setback, in.half_width));
    add_filler(layout, bend, out, -out.direction, std::min(setback, in.half_width));
  }
}

}  // namespace

void add_corners(Layout& layout, Findings& findings) {
  std::vector<Bend> mitres;
  for (const Bend& bend : bends_along_chains(layout)) {
    if (!try_curve(layout, bend, findings)) mitres.push_back(bend);
  }
  for (const Bend& bend : mitres) build_mitre(layout, bend);
}

}  // namespace wayside::sage
