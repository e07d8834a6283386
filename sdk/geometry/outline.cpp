// Checks a polygon, and puts its rings in order.
#include "outline.hpp"

namespace wayside::sdk::geometry {
namespace {

/// The checks and the triangulation take up to the square of this.
constexpr std::size_t most_corners = 65'536;

std::string ring_name(std::size_t ring, std::string_view outer) {
  return ring == 0 ? std::string(outer) : "hole " + std::to_string(ring - 1);
}

std::vector<Exact> rounded(std::span<const Vec2d> points) {
  double reach = 0;
  for (const Vec2d point : points) {
    reach = std::max({reach, std::abs(point.x - points[0].x), std::abs(point.y - points[0].y)});
  }
  check_finite(reach, "the size of a polygon");
  // Scaling by a power of two keeps whole and half metres in line with one another.
  const int shift = reach > 0 ? 28 - std::ilogb(reach) : 0;
  std::vector<Exact> exact;
  exact.reserve(points.size());
  for (const Vec2d point : points) {
    const Vec2d offset = point - points[0];
    exact.push_back({std::llround(std::ldexp(offset.x, shift)), std::llround(std::ldexp(offset.y, shift))});
  }
  return exact;
}

void check_no_crossing(const Outline& outline, std::string_view name) {
  struct Edge {
    std::uint32_t from, to;
    std::size_t ring;
    std::int64_t west, east;
  };
  const std::vector<Exact>& at = outline.exact;
  std::vector<Edge> edges;
  for (std::size_t ring = 0; ring < outline.rings.size(); ++ring) {
    std::uint32_t from = outline.rings[ring].back();
    for (const std::uint32_t to : outline.rings[ring]) {
      edges.push_back({from, to, ring, std::min(at[from].x, at[to].x), std::max(at[from].x, at[to].x)});
      from = to;
    }
  }
  std::stable_sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.west < b.west; });
  for (auto a = edges.begin(); a != edges.end(); ++a) {
    for (auto b = a + 1; b != edges.end() && b->west <= a->east; ++b) {
      if (a->to == b->from || b->to == a->from || !sides_meet(at[a->from], at[a->to], at[b->from], at[b->to])) continue;
      const auto [first, second] = std::minmax(a->ring, b->ring);
      refuse(ring_name(second, name) + " touches or crosses " + (first == second ? "itself" : ring_name(first, name)) +
             ", on the side from " + spelled(outline.points[a->from]) + " to " + spelled(outline.points[a->to]));
    }
  }
}

/// For a point that is not on the ring.
bool encloses(const Outline& outline, const Outline::Ring& ring, Exact point) {
  bool inside = false;
  Exact from = outline.exact[ring.back()];
  for (const std::uint32_t corner : ring) {
    const Exact to = outline.exact[corner];
    if ((from.y > point.y) != (to.y > point.y) && (turn(from, to, point) > 0) == (to.y > from.y)) inside = !inside;
    from = to;
  }
  return inside;
}

void check_holes(const Outline& outline, std::string_view name) {
  for (std::size_t hole = 1; hole < outline.rings.size(); ++hole) {
    const Exact corner = outline.exact[outline.rings[hole].front()];
    for (std::size_t other = 0; other < outline.rings.size(); ++other) {
      if (other != hole && encloses(outline, outline.rings[other], corner) != (other == 0)) {
        refuse(ring_name(hole, name) + (other == 0 ? " lies outside " : " lies inside ") + ring_name(other, name));
      }
    }
  }
}

/// The turn at an outermost corner, which is the way that the whole ring runs.
std::int64_t winding(const Outline::Ring& ring, std::span<const Exact> at) {
  const auto first = std::min_element(ring.begin(), ring.end(), [&](auto a, auto b) { return precedes(at[a], at[b]); });
  const auto i = static_cast<std::size_t>(first - ring.begin());
  return turn(at[ring[(i + ring.size() - 1) % ring.size()]], at[ring[i]], at[ring[(i + 1) % ring.size()]]);
}

}  // namespace

bool sides_meet(Exact a, Exact b, Exact c, Exact d) {
  if (std::max(a.y, b.y) < std::min(c.y, d.y) || std::max(c.y, d.y) < std::min(a.y, b.y)) return false;
  if (std::max(a.x, b.x) < std::min(c.x, d.x) || std::max(c.x, d.x) < std::min(a.x, b.x)) return false;
  const auto same_side = [](std::int64_t p, std::int64_t q) { return (p > 0 && q > 0) || (p < 0 && q < 0); };
  return !same_side(turn(a, b, c), turn(a, b, d)) && !same_side(turn(c, d, a), turn(c, d, b));
}

Outline::Outline(const Polygon& polygon, std::string_view name) : rings(1 + polygon.holes.size()) {
  for (std::size_t i = 0; i < rings.size(); ++i) {
    for (const Vec2d point : i == 0 ? polygon.outline : polygon.holes[i - 1]) {
      if (!is_finite(point)) refuse(ring_name(i, name) + " has a corner that is not finite: " + spelled(point));
      if (points.size() == most_corners) refuse("a polygon may have at most 65,536 corners; simplify or split it");
      rings[i].push_back(static_cast<std::uint32_t>(points.size()));
      points.push_back(point);
    }
  }
  exact = rounded(points);
  const auto same = [&](std::uint32_t a, std::uint32_t b) { return exact[a] == exact[b]; };
  for (std::size_t i = 0; i < rings.size(); ++i) {
    Ring& ring = rings[i];
    ring.erase(std::unique(ring.begin(), ring.end(), same), ring.end());
    if (ring.size() > 1 && same(ring.front(), ring.back())) ring.pop_back();
    if (ring.size() < 3) {
      refuse(ring_name(i, name) + " needs at least 3 different corners, but has " + std::to_string(ring.size()));
    }
    const auto in_line = [&](std::uint32_t corner) { return turn(exact[ring[0]], exact[ring[1]], exact[corner]) == 0; };
    if (std::all_of(ring.begin(), ring.end(), in_line)) refuse(ring_name(i, name) + " encloses no area");
  }
  check_no_crossing(*this, name);
  check_holes(*this, name);
  for (std::size_t i = 0; i < rings.size(); ++i) {
    if ((winding(rings[i], exact) > 0) != (i == 0)) std::reverse(rings[i].begin(), rings[i].end());
  }
}

}  // namespace wayside::sdk::geometry
