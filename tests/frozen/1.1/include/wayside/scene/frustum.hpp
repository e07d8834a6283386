// A frustum: the part of the world that a camera's picture covers.
#pragma once

#include <algorithm>
#include <array>

#include <wayside/math.hpp>

namespace wayside {

/// The points p for which dot(normal, p) + offset is at least 0. The default is all of space.
struct HalfSpace {
  Vec3d normal{};
  double offset = 0;

  /// Whether some of a box is inside. The box must not be empty.
  [[nodiscard]] constexpr bool touches(const Box& box) const { return holds_corner(box.max, box.min); }
  [[nodiscard]] constexpr bool contains(const Box& box) const { return holds_corner(box.min, box.max); }

 private:
  [[nodiscard]] constexpr bool holds_corner(Vec3d along, Vec3d against) const {
    // An axis that the normal has no part in is left out, because a box may be endless.
    const auto term = [](double n, double a, double b) { return n > 0 ? n * a : n < 0 ? n * b : 0.0; };
    return term(normal.x, along.x, against.x) + term(normal.y, along.y, against.y) +
               term(normal.z, along.z, against.z) + offset >=
           0;
  }
};

/// What is inside all six sides, in world space.
struct Frustum {
  std::array<HalfSpace, 6> sides{};

  /// For a camera that looks along its own -Z with +Y up, as in glTF. `vertical_angle` is the picture's whole height
  /// in radians, and `aspect` its width over its height. The far side is open unless a distance is given.
  static Frustum perspective(const Transform& camera, double vertical_angle, double aspect, double near_distance = 0,
                             double far_distance = Box::unbounded) {
    const double up = std::tan(vertical_angle / 2);
    const double across = up * aspect;
    const auto side = [&](Vec3d local, double shift = 0) {
      const Vec3d normal = camera.normal(local);
      return HalfSpace{normal, shift - dot(normal, camera.origin)};
    };
    return {{side({1, 0, -across}), side({-1, 0, -across}), side({0, 1, -up}), side({0, -1, -up}),
             side({0, 0, -1}, -near_distance), std::isinf(far_distance) ? HalfSpace() : side({0, 0, 1}, far_distance)}};
  }

  /// True for every box that is partly inside, and for a few that lie just beyond an edge.
  [[nodiscard]] bool touches(const Box& box) const {
    return std::all_of(sides.begin(), sides.end(), [&](const HalfSpace& side) { return side.touches(box); });
  }
  [[nodiscard]] bool contains(const Box& box) const {
    return std::all_of(sides.begin(), sides.end(), [&](const HalfSpace& side) { return side.contains(box); });
  }
};

}  // namespace wayside
