// Rectangles on the map, which is the world seen from above.
#pragma once

#include <algorithm>

#include <wayside/math.hpp>

namespace wayside::scene {

/// It starts empty, and an empty one is infinitely far from everything.
struct Rect {
  double min_x = Box::unbounded, min_z = Box::unbounded;
  double max_x = -Box::unbounded, max_z = -Box::unbounded;

  static Rect under(const Box& box) { return {box.min.x, box.min.z, box.max.x, box.max.z}; }
  static Rect under(Vec3d point) { return {point.x, point.z, point.x, point.z}; }

  [[nodiscard]] bool empty() const { return !(min_x <= max_x); }
  [[nodiscard]] Rect grown(double by) const { return {min_x - by, min_z - by, max_x + by, max_z + by}; }
  [[nodiscard]] bool contains(const Rect& inner) const {
    return min_x <= inner.min_x && min_z <= inner.min_z && max_x >= inner.max_x && max_z >= inner.max_z;
  }
  [[nodiscard]] Rect joined(const Rect& other) const {
    return {std::min(min_x, other.min_x), std::min(min_z, other.min_z), std::max(max_x, other.max_x),
            std::max(max_z, other.max_z)};
  }
  /// Whether some point of it is within `distance` of some point of `other`.
  [[nodiscard]] bool near(const Rect& other, double distance) const {
    const double x = std::max({min_x - other.max_x, other.min_x - max_x, 0.0});
    const double z = std::max({min_z - other.max_z, other.min_z - max_z, 0.0});
    return x * x + z * z <= distance * distance && !empty() && !other.empty();
  }
  /// Whether every point of it is within `distance` of `point`.
  [[nodiscard]] bool all_near(Vec3d point, double distance) const {
    const double x = std::max(point.x - min_x, max_x - point.x);
    const double z = std::max(point.z - min_z, max_z - point.z);
    return x * x + z * z <= distance * distance;
  }
};

}  // namespace wayside::scene
