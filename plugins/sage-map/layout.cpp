// Laying the roads out: crossings, then corners, then caps and joins, and the order in which templates are drawn.
#include "layout.hpp"

#include "point_tree.hpp"

namespace wayside::sage {

namespace {

struct Cap {
  std::uint32_t edge;
  std::size_t end;
  Vec2d at;
  std::optional<std::uint32_t> joined;  // The edge of another template that it lies on.
};

std::vector<Cap> find_caps(const Layout& layout) {
  std::vector<Cap> caps;
  for (std::uint32_t edge = 0; edge < layout.strips.size(); ++edge) {
    if (const auto end = capped_end(layout.graph, layout.graph.edges[edge], layout.rules.flags)) {
      caps.push_back({edge, *end, layout.strips[edge].ends[*end].center});
    }
  }
  return caps;
}

// Gives each cap the first straight piece of another template that it lies on.
void find_joins(v1::IHost& host, const Layout& layout, std::span<Cap> caps) {
  // The third coordinate is the template.
  std::vector<PointTree::Point> points(caps.size());
  for (std::uint32_t i = 0; i < caps.size(); ++i) {
    points[i] = {{caps[i].at.x, caps[i].at.y, static_cast<double>(layout.graph.edges[caps[i].edge].road_template)}, i};
  }
  PointTree unjoined(std::move(points));
  for (std::uint32_t edge = 0; edge < layout.strips.size(); ++edge) {
    host.check_cancelled().value();
    const Strip& strip = layout.strips[edge];
    const std::uint32_t own = layout.graph.edges[edge].road_template;
    const double reach = 0.55 * layout.templates[own].width;
    const double size = strip.size();
    const auto may_join = [&](const Box& box) {
      if (box.min.z == own && box.max.z == own) return false;
      const Vec2d offset = Vec2d{box.center().x, box.center().y} - strip.ends[0].center;
      const Vec2d half = Vec2d{box.size().x, box.size().y} / 2.0;
      const Vec2d slant{std::abs(strip.direction.x), std::abs(strip.direction.y)};
      const double along = dot(offset, strip.direction);
      return along >= -dot(half, slant) && along <= size + dot(half, slant) &&
             std::abs(cross(strip.direction, offset)) <= reach + dot(half, {slant.y, slant.x});
    };
    unjoined.search({}, may_join, [&](const PointTree::Point& point) {
      if (!may_join(Box{point.at, point.at})) return false;
      caps[point.number].joined = edge;
      return true;
    });
  }
}

void build_cap(Layout& layout, const Cap& cap) {
  Strip& strip = layout.strips[cap.edge];
  Vec2d along = cap.end == 0 ? strip.direction : -strip.direction;
  Vec2d across = left_of(along);
  if (cap.joined) {
    ++layout.joins;
    // The end turns parallel to the other road and widens, unless that would draw it out into a spike.
    const Vec2d other = layout.strips[*cap.joined].direction;
    const double cosine = dot(other, across);
    if (std::abs(cosine) >= std::cos(60 * degree) &&
        strip.has_room(cap.end, strip.half_width * std::abs(dot(other, along) / cosine))) {
      across = other / cosine;
      along = -left_of(unit(across));
      strip.ends[cap.end].left = across * (cap.end == 0 ? strip.half_width : -strip.half_width);
    }
  }
  layout.add_tile(Tile::cap, layout.graph.edges[cap.edge].road_template, cap.at, along, across);
}

std::vector<std::uint32_t> draw_order(v1::IHost& host, const Layout& layout, std::span<const Cap> caps) {
  // A join lifts its template to a level of its own, just above the one that it joins.
  std::vector<std::uint32_t> levels(layout.templates.size());
  for (const Cap& cap : caps) {
    if (!cap.joined) continue;
    host.check_cancelled().value();
    const std::uint32_t under = levels[layout.graph.edges[*cap.joined].road_template];
    std::uint32_t& own = levels[layout.graph.edges[cap.edge].road_template];
    if (own > under) continue;
    for (std::uint32_t& level : levels) level += level > under ? 1 : 0;
    own = under + 1;
  }

  // Within a level, the first to be defined is on top. Undefined ones lie below, by their looks.
  const auto height = [&](std::uint32_t i) {
    const Template& road = layout.templates[i];
    return std::tuple(levels[i], road.position ? SIZE_MAX - *road.position : 0, road.look, i);
  };
  std::vector<std::uint32_t> bottom_up(levels.size());
  std::iota(bottom_up.begin(), bottom_up.end(), 0U);
  std::sort(bottom_up.begin(), bottom_up.end(), [&](auto a, auto b) { return height(a) < height(b); });
  std::vector<std::uint32_t> order(levels.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) order[bottom_up[i]] = i + 1;
  return order;
}

Piece straight_piece(const Strip& strip, std::uint32_t road_template) {
  const Vec2d start = strip.ends[0].center;
  const Vec2d end = strip.ends[1].center;
  return {Tile::straight,
          road_template,
          start,
          strip.direction,
          left_of(strip.direction),
          {start - strip.left(0), end - strip.left(1), end + strip.left(1), start + strip.left(0)}};
}

}  // namespace

void Layout::add_tile(Tile tile, std::uint32_t road_template, Vec2d anchor, Vec2d along, Vec2d across) {
  const Template& road = templates[road_template];
  auto corners = tile_outline(tile, road.share / 2);
  for (Vec2d& corner : corners) corner = anchor + (along * corner.x + across * corner.y) * road.width;
  pieces.push_back({tile, road_template, anchor, along / dot(along, along), across / dot(across, across), corners});
}

Layout lay_out(v1::IHost& host, const RoadGraph& graph, std::span<const Template> templates, LayoutRules rules,
               Findings& findings) {
  Layout layout{graph, templates, rules};
  for (const Edge& edge : graph.edges) {
    const Vec2d start = graph.nodes[edge.nodes[0]].at;
    const Vec2d end = graph.nodes[edge.nodes[1]].at;
    layout.strips.push_back({{{{start}, {end}}}, unit(end - start), templates[edge.road_template].half_width()});
  }
  add_crossings(layout, findings);
  add_corners(layout, findings);

  std::vector<Cap> caps = find_caps(layout);
  find_joins(host, layout, caps);
  for (const Cap& cap : caps) build_cap(layout, cap);
  layout.draw_order = draw_order(host, layout, caps);

  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    layout.pieces.push_back(straight_piece(layout.strips[edge], graph.edges[edge].road_template));
  }
  std::stable_sort(layout.pieces.begin(), layout.pieces.end(), [](auto& a, auto& b) { return a.tile < b.tile; });
  return layout;
}

}  // namespace wayside::sage
