// The line of one road: a cubic Bezier curve in plan, and a spline of vertical curves along it.
#pragma once

#include "site.hpp"

namespace wayside::roads {

struct Bezier {
  Vec2d start, leaving, arriving, end;

  [[nodiscard]] constexpr Vec2d at(double t) const {
    const double u = 1 - t;
    return start * (u * u * u) + leaving * (3 * u * u * t) + arriving * (3 * u * t * t) + end * (t * t * t);
  }
  [[nodiscard]] Vec2d heading(double t) const {
    const double u = 1 - t;
    return unit((leaving - start) * (u * u) + (arriving - leaving) * (2 * u * t) + (end - arriving) * (t * t));
  }
};

/// Very nearly an arc of a circle, if the two headings make equal angles with the line between the ends.
inline Bezier arc(Vec2d start, Vec2d leaving, Vec2d end, Vec2d arriving) {
  const double half_turn_cosine = length(leaving + arriving) / 2;
  const double handle = length(end - start) * 2 / (3 * (1 + half_turn_cosine));
  return {start, start + leaving * handle, end - arriving * handle, end};
}

struct Road {
  std::vector<Station> stations;
  double length = 0;  ///< In plan.
  double cost = 0;    ///< In metres of level road on level ground.
};

/// A road that starts and ends with exactly these cross-sections, if there is one that bends gently enough, holds
/// `max_grade`, keeps to dry ground and needs no more than `max_cut` and `max_fill`. Its control points lie along the
/// two headings, `handle` times the distance between the ends away, so roads that share a station join smoothly.
std::optional<Road> align(const Site& site, const Station& from, const Station& to, double handle = 0.38);

/// How many vertical curves a road of this length is made of.
inline std::size_t segments_for(double length, const Settings& settings) {
  // One much shorter than two road widths would be felt as a bump.
  return static_cast<std::size_t>(
      std::clamp(length / (2 * settings.width), 3.0, static_cast<double>(settings.segments)));
}

}  // namespace wayside::roads
