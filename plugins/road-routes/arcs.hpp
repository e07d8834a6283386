// Circular arcs in plan, where a Vec2d is x and z. Only square roots are used, so every system gives the same bytes.
#pragma once

#include <algorithm>
#include <cstddef>

#include <wayside/sdk/roadworks/ground.hpp>

namespace wayside::routes {

using roadworks::right_of;

/// `heading`, turned to the right by the angle whose cosine and sine are `turn`.
constexpr Vec2d turned(Vec2d heading, Vec2d turn) { return heading * turn.x + right_of(heading) * turn.y; }
/// The cosine and sine of the angle whose half has this tangent.
constexpr Vec2d turn_of(double tangent) { return Vec2d{1 - tangent * tangent, 2 * tangent} / (1 + tangent * tangent); }

struct Pose {
  Vec2d at;
  Vec2d heading;  ///< Of length 1.

  [[nodiscard]] Pose reversed() const { return {at, -heading}; }
};

/// The arc or straight line that leaves a pose and ends on a point.
class Arc {
 public:
  Arc(const Pose& from, Vec2d to) : from_(from), to_(to), chord_(length(to - from.at)), way_((to - from.at) / chord_) {}

  /// Whether it is at most a half circle, and no tighter than `radius`.
  [[nodiscard]] bool fits(double radius) const {
    constexpr double shortest = 0.5;
    return chord_ >= shortest && dot(from_.heading, way_) >= 0 && curvature() * radius <= 1;
  }
  [[nodiscard]] double curvature() const { return 2 * std::abs(cross(from_.heading, way_)) / chord_; }
  /// Into how many steps to divide it, so that none is longer than `spacing` or turns by over 8 degrees.
  [[nodiscard]] std::size_t steps(double spacing) const {
    constexpr double most_turn = 0.139;
    const double fastest = 2 * chord_ / (1 + dot(from_.heading, way_));  // Metres for each unit of pose()'s share.
    return static_cast<std::size_t>(std::ceil(fastest * std::max(1 / spacing, curvature() / most_turn) - 1e-6));
  }
  /// Seen from its start, an arc's points lie in the directions between the heading and the chord.
  [[nodiscard]] Pose pose(std::size_t step, std::size_t steps) const {
    if (step == steps) return end();
    const double share = static_cast<double>(step) / static_cast<double>(steps);
    const Vec2d sight = from_.heading + (way_ - from_.heading) * share;
    const Vec2d inverse = sight / dot(sight, sight);
    return {from_.at + inverse * (chord_ * share), inverse * (2 * dot(from_.heading, sight)) - from_.heading};
  }
  [[nodiscard]] Pose end() const { return {to_, unit(way_ * (2 * dot(from_.heading, way_)) - from_.heading)}; }

 private:
  Pose from_;
  Vec2d to_;
  double chord_;
  Vec2d way_;
};

/// Where the two arcs of a biarc between two poses meet, if their tangents are equally long.
inline Vec2d biarc_joint(const Pose& from, const Pose& to) {
  const Vec2d chord = to.at - from.at;
  const double ahead = dot(chord, from.heading + to.heading);
  const double spread = 2 * std::max(0.0, 1 - dot(from.heading, to.heading)) * dot(chord, chord);
  const double tangent = dot(chord, chord) / (ahead + std::sqrt(ahead * ahead + spread));
  return (from.at + to.at + (from.heading - to.heading) * tangent) / 2.0;
}

}  // namespace wayside::routes
