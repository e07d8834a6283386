// The line of heights that keeps nearest to the ground along one road, within a grade.
#pragma once

#include <span>
#include <vector>

namespace wayside::paving {

struct GradePoint {
  double target = 0;
  double weight = 0;  ///< Of each metre between the line and `target`. With 0, the target is ignored.
  double rise = 0;    ///< The most that the line may climb or fall from the point before.
};

/// The heights from `first` to `last` with the least weighted distance from their targets. Those two must be within
/// reach of each other. Over points of no weight, the line is straight.
std::vector<double> grade_line(std::span<const GradePoint> points, double first, double last);

}  // namespace wayside::paving
