// The atlas: one square texture that holds every piece of a road. Lengths here are in road widths.
#pragma once

#include <algorithm>
#include <array>
#include <numbers>
#include <span>

#include <wayside/math.hpp>

namespace wayside::sage {

constexpr double degree = std::numbers::pi / 180;

/// In drawing order.
enum class Tile { straight, broad, tight, tee, cross, wye, skew_wye, cap };
constexpr std::size_t tile_count = 8;

constexpr double curve_step = 30 * degree;
constexpr double curve_radius(Tile tile) { return tile == Tile::broad ? 1.5 : 0.5; }

/// A place on a tile is (a, b) from its anchor: a runs right in the image, and b up.
Vec2d tile_anchor(Tile tile);
/// The corners of any tile but the straight one: right and left at the start are the first and the last.
std::array<Vec2d, 4> tile_outline(Tile tile, double half_width);
/// Where the arms of a crossing end. For three, the through road or the legs come first; a skew Y leans to its first.
std::span<const Vec2d> tile_stubs(Tile tile);

}  // namespace wayside::sage
