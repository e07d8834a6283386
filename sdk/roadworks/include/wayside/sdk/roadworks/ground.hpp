// The natural ground, as planning and paving ask about it. A Vec2d is a point of the plan: x, and z as its y.
#pragma once

#include <wayside/heightfield.hpp>

namespace wayside::roadworks {

constexpr Vec2d right_of(Vec2d heading) { return {-heading.y, heading.x}; }
constexpr Vec2d plan(Vec3d point) { return {point.x, point.z}; }
constexpr Vec3d raised(Vec2d point, double height) { return {point.x, height, point.y}; }

/// A sloping rectangle under a piece of driving surface. Ground that is below a piece's pad is below the piece.
struct Pad {
  Vec2d center;
  Vec2d axis;         ///< Of length 1. The pad's own coordinates run along it and to its right.
  Vec2d half;         ///< Half its size, in its own coordinates.
  double height = 0;  ///< At the centre.
  Vec2d tilt;         ///< Rise over run, in its own coordinates.

  /// The smallest pad with this axis and tilt that lies `clearance` or more under all of `points`.
  static Pad under(std::span<const Vec3d> points, Vec2d axis, Vec2d tilt, double clearance);

  [[nodiscard]] Vec2d to_own(Vec2d point) const { return {dot(point - center, axis), cross(axis, point - center)}; }
  [[nodiscard]] Vec2d direction(Vec2d own) const { return axis * own.x + right_of(axis) * own.y; }
  /// How far outside it a point is, along each of its own coordinates.
  [[nodiscard]] Vec2d overhang(Vec2d own) const {
    return {own.x - std::clamp(own.x, -half.x, half.x), own.y - std::clamp(own.y, -half.y, half.y)};
  }
  /// Half the size of the upright box around it.
  [[nodiscard]] Vec2d extent() const {
    return {std::abs(axis.x) * half.x + std::abs(axis.y) * half.y,
            std::abs(axis.y) * half.x + std::abs(axis.x) * half.y};
  }
};

class Ground {
 public:
  /// The heightfield has at least 2 x 2 samples, and outlives this.
  explicit Ground(const Heightfield& ground) : ground_(ground) {}

  [[nodiscard]] const Heightfield& ground() const { return ground_; }

  /// NaN over no-data. Off the grid, the height at its edge.
  [[nodiscard]] double height(Vec2d point) const;
  /// The mean of the heights at a point and at `offset` to either side of it.
  [[nodiscard]] double mean_height(Vec2d point, Vec2d offset) const {
    return (height(point - offset) + height(point) + height(point + offset)) / 3;
  }
  /// Whether a box is on the grid, and every cell that it touches has data and is at `level` or above.
  [[nodiscard]] bool above(double level, Vec2d low, Vec2d high) const;
  /// The most that the ground rises above a pad, exactly. Negative if it is all below. No-data does not count.
  [[nodiscard]] double excess(const Pad& pad) const;

 private:
  const Heightfield& ground_;
};

}  // namespace wayside::roadworks
