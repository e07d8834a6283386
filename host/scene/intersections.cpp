#include "scene/intersections.hpp"

namespace wayside::scene {

namespace {

constexpr std::array<double Vec3d::*, 3> axes{&Vec3d::x, &Vec3d::y, &Vec3d::z};

Vec3d along_axis(double Vec3d::* axis) {
  Vec3d direction;
  direction.*axis = 1;
  return direction;
}

}  // namespace

std::optional<Crossing> crossing(const Ray& ray, const Box& box) {
  if (box.empty()) return std::nullopt;
  Crossing entry;
  double exit = ray.reach;
  for (const auto axis : axes) {
    const double low = box.min.*axis - ray.origin.*axis;
    const double high = box.max.*axis - ray.origin.*axis;
    const double step = ray.direction.*axis;
    if (step == 0) {
      if (low > 0 || high < 0) return std::nullopt;
      continue;
    }
    if (const double enters = std::min(low / step, high / step); enters > entry.along)
      entry = {enters, along_axis(axis)};
    exit = std::min(exit, std::max(low / step, high / step));
  }
  return entry.along <= exit ? std::optional(entry) : std::nullopt;
}

// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997).
std::optional<Crossing> crossing(const Ray& ray, const Corners& triangle) {
  constexpr double slack = 1e-9;  // So that no ray slips between two triangles that share an edge.
  const Vec3d first = triangle[1] - triangle[0];
  const Vec3d second = triangle[2] - triangle[0];
  const Vec3d from_corner = ray.origin - triangle[0];
  const Vec3d p = cross(ray.direction, second);
  const Vec3d q = cross(from_corner, first);
  const double determinant = dot(first, p);
  if (determinant == 0) return std::nullopt;
  const double u = dot(from_corner, p) / determinant;
  const double v = dot(ray.direction, q) / determinant;
  const double along = dot(second, q) / determinant;
  const bool hits = u >= -slack && v >= -slack && u + v <= 1 + slack && along >= 0 && along <= ray.reach;
  return hits ? std::optional(Crossing{along, cross(first, second)}) : std::nullopt;
}

bool overlap(const Box& a, const Box& b) {
  return !a.empty() && !b.empty() && std::all_of(axes.begin(), axes.end(), [&](auto axis) {
    return a.min.*axis <= b.max.*axis && b.min.*axis <= a.max.*axis;
  });
}

// Akenine-Möller, "Fast 3D Triangle-Box Overlap Testing" (2001): they overlap unless one of 13 directions parts them.
bool overlap(const Box& box, const Corners& triangle) {
  Box own;
  for (const Vec3d corner : triangle) own.add(corner);
  if (!overlap(box, own)) return false;
  // Only the part of the box around the triangle matters, and that part is finite.
  for (const auto axis : axes) {
    own.min.*axis = std::max(own.min.*axis, box.min.*axis);
    own.max.*axis = std::min(own.max.*axis, box.max.*axis);
  }
  const auto parts = [&, middle = own.center(), half = own.size() / 2.0](Vec3d direction) {
    constexpr double slack = 1e-9;  // In metres.
    const double reach =
        dot(half + Vec3d{slack, slack, slack}, {std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
    const auto at = [&](std::size_t corner) { return dot(triangle[corner] - middle, direction); };
    return std::min({at(0), at(1), at(2)}) > reach || std::max({at(0), at(1), at(2)}) < -reach;
  };
  for (std::size_t corner = 0; corner < triangle.size(); ++corner) {
    const Vec3d edge = triangle[(corner + 1) % triangle.size()] - triangle[corner];
    if (std::any_of(axes.begin(), axes.end(), [&](auto axis) { return parts(cross(edge, along_axis(axis))); }))
      return false;
  }
  return !parts(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
}

}  // namespace wayside::scene
