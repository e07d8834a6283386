// A road's reference line, seen from above. In OpenDRIVE's plane x is east, y is north, and angles turn to the left.
#pragma once

#include "smoothing.hpp"

namespace wayside::opendrive {

constexpr Vec2d in_plane(Vec3d point) { return {point.x, -point.z}; }
constexpr Vec2d left_of(Vec2d heading) { return {-heading.y, heading.x}; }
inline double angle_between(Vec2d from, Vec2d to) { return std::atan2(cross(from, to), dot(from, to)); }

/// Points of a world, with their distances along it in plan.
std::vector<Vertex> line_in_plan(std::span<const Vec3d> points);

/// A piece whose curvature changes evenly. It is an arc if the two are equal, and a line if they are 0.
struct Geometry {
  double s = 0;
  Vec2d start;
  double heading = 0;
  double length = 0;
  double start_curvature = 0, end_curvature = 0;
};

class PlanView {
 public:
  /// Each piece ends with the position and heading that the next starts with, and very nearly with its curvature.
  PlanView(std::span<const Sample> curve, double lane_width);

  [[nodiscard]] const std::vector<Geometry>& pieces() const { return pieces_; }
  [[nodiscard]] double length() const { return s_.back(); }
  /// From a distance along the line that was smoothed.
  [[nodiscard]] double s_at(double along) const;

 private:
  std::vector<Geometry> pieces_;
  std::vector<double> along_, s_;  // Of each sample.
};

}  // namespace wayside::opendrive
