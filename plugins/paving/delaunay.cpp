// Lawson's algorithm: any triangulation, and then flips.
#include "delaunay.hpp"

#include <map>

#include <wayside/sdk/geometry.hpp>

namespace wayside::paving {

namespace {

/// Whether `d` is inside the circle through an anticlockwise triangle, by more than rounding could account for.
bool in_circle(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
  const Vec2d p = a - d;
  const Vec2d q = b - d;
  const Vec2d r = c - d;
  const double size = dot(p, p) + dot(q, q) + dot(r, r);
  return dot(p, p) * cross(q, r) + dot(q, q) * cross(r, p) + dot(r, r) * cross(p, q) > 1e-12 * size * size;
}

/// Splits the anticlockwise triangle that holds the last point. If that is on a side, a flip mends the flat part.
void split_at_last(std::span<const Vec2d> points, std::vector<Triangle>& triangles) {
  const auto last = static_cast<std::uint32_t>(points.size() - 1);
  const auto within = [&](std::uint32_t from, std::uint32_t to) {
    return points[from] != points[last] && cross(points[to] - points[from], points[last] - points[from]) >= 0;
  };
  for (Triangle& triangle : triangles) {
    const auto [a, b, c] = triangle;
    if (!within(a, b) || !within(b, c) || !within(c, a)) continue;
    triangle = {a, b, last};
    triangles.insert(triangles.end(), {{b, c, last}, {c, a, last}});
    return;
  }
}

}  // namespace

std::vector<Triangle> triangulate_evenly(const std::vector<Vec2d>& outline, std::span<const Vec2d> inner) {
  double area = 0;
  for (std::size_t i = 2; i < outline.size(); ++i) area += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
  auto any = sdk::triangulate({outline});
  if (area <= 0 || !any) return {};

  std::vector<Vec2d> points = outline;
  for (const Vec2d point : inner) {
    points.push_back(point);
    split_at_last(points, *any);
  }

  using Side = std::pair<std::uint32_t, std::uint32_t>;
  std::map<Side, std::uint32_t> opposite;
  std::vector<Side> unchecked;
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    opposite[{a, b}] = c;
    opposite[{b, c}] = a;
    opposite[{c, a}] = b;
    unchecked.insert(unchecked.end(), {{a, b}, {b, c}, {c, a}});
  };
  for (const auto& [a, b, c] : *any) add(a, b, c);
  while (!unchecked.empty()) {
    const auto [a, b] = unchecked.back();
    unchecked.pop_back();
    const auto here = opposite.find({a, b});
    const auto beyond = opposite.find({b, a});
    if (here == opposite.end() || beyond == opposite.end()) continue;
    const std::uint32_t c = here->second;
    const std::uint32_t d = beyond->second;
    if (!in_circle(points[a], points[b], points[c], points[d])) continue;
    opposite.erase(here);
    opposite.erase(beyond);
    add(a, d, c);
    add(d, b, c);
  }
  std::vector<Triangle> triangles;
  for (const auto& [side, c] : opposite) {
    if (side.first < side.second && side.first < c) triangles.push_back({side.first, c, side.second});
  }
  return triangles;
}

}  // namespace wayside::paving
