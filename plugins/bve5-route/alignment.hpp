// The own track's centre line, in BVE's space: x right, y up and z forward.
#pragma once

#include <span>

#include <wayside/math.hpp>

#include "profile.hpp"

namespace bve5 {

using namespace wayside;

/// The chord of a circular arc, over its length.
inline double chord_ratio(double turn) { return turn == 0 ? 1 : std::sin(turn / 2) / (turn / 2); }

class Alignment {
 public:
  struct Point {
    Vec3d position;
    double heading = 0;  ///< In radians, clockwise from +z.
    Vec3d forward;       ///< Level, and of length 1.
    double curvature = 0;
    double gradient = 0;  ///< Rise over run.

    [[nodiscard]] Vec3d right() const { return {forward.z, 0, -forward.x}; }
  };

  Profile curvature{Profile::Shape::half_sine};
  Profile gradient;
  Profile kinks;  ///< The sum of the sudden turns so far, in radians.

  /// Works the line out from the profiles, such that it leaves the origin along +z at distance 0. `cuts` must be
  /// ascending, and have 0 and all the cuts of the profiles.
  void integrate(std::span<const double> cuts);
  /// Before the first cut, the line runs straight.
  [[nodiscard]] Point at(double distance) const;

 private:
  struct Node {
    double distance = 0;
    Point point;        ///< After any kink or jump here.
    double turned = 0;  ///< The integral of the curvature.
    std::size_t curve_piece = 0;
    std::size_t gradient_piece = 0;
  };

  [[nodiscard]] Point from(const Node& node, double distance) const;

  std::vector<Node> nodes_;
  double first_height_ = 0;
};

}  // namespace bve5
