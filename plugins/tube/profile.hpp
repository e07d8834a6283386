// The tube's cross-section.
#pragma once

#include <wayside/mesh.hpp>

namespace wayside::tube {

/// In metres from the centre line: x to the right and y up, looking along the tube.
struct Profile {
  /// Throws Failure unless the points, in either order, outline an area without crossing.
  explicit Profile(std::vector<Vec2d> outline);

  std::vector<Vec2d> corners;  ///< None is repeated.
  double half_width = 0;       ///< The furthest that it reaches to either side.
  double half_height = 0;      ///< Likewise, up or down.
  double depth = 0;            ///< How far it reaches down.
  double radius = 0;           ///< The furthest that it reaches any way.
};

}  // namespace wayside::tube
