// Centre lines, and geometry in plan. A Vec2d is (x, z), so positive angles turn to the right.
#pragma once

#include <cstdint>
#include <numbers>
#include <vector>

#include <wayside/math.hpp>

namespace wayside::lanes {

constexpr double degree = std::numbers::pi / 180;
/// The most that a curve turns from one point to the next.
constexpr double curve_step = 8 * degree;

constexpr Vec2d in_plan(Vec3d point) { return {point.x, point.z}; }
constexpr Vec2d right_of(Vec2d heading) { return {-heading.y, heading.x}; }
inline Vec2d rotated(Vec2d v, double angle) { return v * std::cos(angle) + right_of(v) * std::sin(angle); }
inline double angle_between(Vec2d from, Vec2d to) { return std::atan2(cross(from, to), dot(from, to)); }

template <class T>
constexpr T mix(T from, T to, double share) {
  return from + (to - from) * share;
}

/// A cross-section of a road.
struct Station {
  Vec3d at;
  Vec2d right;             ///< To the line that runs 1 m further right. Longer than 1 at a corner.
  double along = 0;        ///< In plan, from the start of the line.
  double crossfall = 0;    ///< The surface's rise over run to the right.
  std::uint32_t edge = 0;  ///< Of the roads layer, from here to the next station.
};

/// At least 2 stations.
using Line = std::vector<Station>;

Line::const_iterator first_after(const Line& line, double along);
/// Sets each station's `along`.
void measure(Line& line);
Station between(const Station& from, const Station& to, double share);
/// Beyond an end, it is that end.
Station station_at(const Line& line, double along);
/// The line from one distance along it to a greater one, without stations that lie within `margin` of the new ends.
Line part_of(const Line& line, double from, double to, double margin);

}  // namespace wayside::lanes
