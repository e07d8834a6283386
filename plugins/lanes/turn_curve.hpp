// The curve of a turn, in plan.
#pragma once

#include "line.hpp"

namespace wayside::lanes {

struct Pose {
  Vec2d at;
  Vec2d heading;  ///< Of length 1.
};

/// Points that leave one pose and arrive at another without a corner, however the two lie. The first and the last are
/// exactly theirs, and straights have a point about every `lane_width`.
std::vector<Vec2d> turn_curve(const Pose& from, const Pose& to, double lane_width);

}  // namespace wayside::lanes
