// The projection of UTM and of most national grids.
#pragma once

#include <wayside/math.hpp>

namespace wayside::elevation {

struct TransverseMercator {
  Vec2d origin{};  ///< Longitude and latitude, in radians.
  double scale = 1;
  Vec2d false_origin{};  ///< The easting and northing of the origin, in metres.
};

/// From metres east and north to longitude and latitude in radians.
Vec2d unproject(const TransverseMercator& projection, double radius, double polar_radius, Vec2d point);

}  // namespace wayside::elevation
