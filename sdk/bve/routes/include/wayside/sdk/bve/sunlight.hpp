// Where a route's light comes from.
#pragma once

#include <wayside/sdk/bve.hpp>

namespace wayside::sdk::bve {

/// In degrees, for a route that does not say.
inline constexpr double usual_sun_height = 60;
inline constexpr double usual_sun_bearing = -26.565051177078;

/// The way that light travels, in Wayside's space. In radians: down from level, and clockwise from straight ahead.
inline Vec3d light_from(double height, double bearing) {
  return to_wayside(
      Vec3d{std::cos(height) * std::sin(bearing), -std::sin(height), std::cos(height) * std::cos(bearing)});
}

}  // namespace wayside::sdk::bve
