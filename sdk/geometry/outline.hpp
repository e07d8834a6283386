// A polygon that is known to be sound.
#pragma once

#include "checks.hpp"

namespace wayside::sdk::geometry {

/// Corners are rounded to whole numbers of about 30 bits, on which `turn` is exact. So no two tests of a corner against
/// a side can contradict each other, however nearly it lies on that side.
using Exact = Vec2<std::int64_t>;

/// Above 0 for a turn to the left, and 0 in a straight line.
constexpr std::int64_t turn(Exact a, Exact b, Exact c) { return cross(b - a, c - a); }
/// By x, and then by y.
constexpr bool precedes(Exact a, Exact b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }
/// Whether the sides a-b and c-d have any point in common.
bool sides_meet(Exact a, Exact b, Exact c, Exact d);

struct Outline {
  using Ring = std::vector<std::uint32_t>;

  /// Throws Failure unless the polygon keeps its rules. `name` is what messages call its outer ring.
  explicit Outline(const Polygon& polygon, std::string_view name = "the outline");

  std::vector<Vec2d> points;  ///< All that the polygon has, in its order.
  std::vector<Exact> exact;   ///< The same, rounded.
  std::vector<Ring> rings;    ///< The outer one first. None repeats a point, and each has the inside on its left.
};

/// Anticlockwise triangles of `points`.
std::vector<Triangle> clip_ears(const Outline& outline);

}  // namespace wayside::sdk::geometry
