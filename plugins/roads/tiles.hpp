// The grid of tiles, and their doors.
#pragma once

#include "settings.hpp"

namespace wayside::roads {

/// North, east, south and west are 0 to 3, so each side is to the right of the one before.
using Side = unsigned;
constexpr Side sides = 4;
constexpr Side opposite(Side side) { return side ^ 2U; }
constexpr std::array<Vec2d, sides> outwards{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// A set of sides, one bit for each.
using Doors = unsigned;
constexpr Doors door(Side side) { return 1U << side; }
constexpr bool has(Doors doors, Side side) { return (doors & door(side)) != 0; }

/// Whole tiles, centred on the terrain and numbered row after row from the north-west.
struct TileGrid {
  std::size_t columns = 0;
  std::size_t rows = 0;
  double size = 0;
  Vec2d origin;

  [[nodiscard]] std::size_t count() const { return columns * rows; }
  [[nodiscard]] Vec2d center(std::size_t tile) const {
    const std::size_t row = tile / columns;
    return origin + Vec2d{static_cast<double>(tile % columns) + 0.5, static_cast<double>(row) + 0.5} * size;
  }
  [[nodiscard]] std::size_t nearest(Vec2d point) const {
    const auto index = [&](double distance, std::size_t tiles) {
      return static_cast<std::size_t>(std::clamp(distance / size, 0.0, static_cast<double>(tiles - 1)));
    };
    return index(point.y - origin.y, rows) * columns + index(point.x - origin.x, columns);
  }
  /// Whether `test` holds for any tile that a box touches. The outer tiles reach on past the grid.
  template <class Test>
  [[nodiscard]] bool any_in(Vec2d low, Vec2d high, const Test& test) const {
    const std::size_t first = nearest(low);
    const std::size_t last = nearest(high);
    for (std::size_t row = first / columns; row <= last / columns; ++row) {
      for (std::size_t column = first % columns; column <= last % columns; ++column) {
        if (test(row * columns + column)) return true;
      }
    }
    return false;
  }
  [[nodiscard]] bool has_neighbour(std::size_t tile, Side side) const {
    return std::array{tile >= columns, (tile + 1) % columns != 0, tile + columns < count(), tile % columns != 0}[side];
  }
  [[nodiscard]] std::size_t neighbour(std::size_t tile, Side side) const {
    return std::array{tile - columns, tile + 1, tile + columns, tile - 1}[side];
  }
};

/// As run_stage, for each tile.
inline void each_tile(v1::IHost& host, const Stage& stage, const TileGrid& tiles,
                      const std::function<void(std::size_t)>& work) {
  constexpr std::size_t batch = 16;
  run_stage(host, stage, (tiles.count() + batch - 1) / batch, [&](std::size_t i) {
    for (std::size_t tile = i * batch; tile < std::min((i + 1) * batch, tiles.count()); ++tile) work(tile);
  });
}

/// How far a way turns right from the axis of a side, as a tangent, up to the most that a road may.
inline double lean(Vec2d way, Side side) {
  constexpr double most = 0.6;
  return std::clamp(cross(outwards[side], way) / std::max(dot(outwards[side], way), 1e-3), -most, most);
}

inline Vec2d leaning(Side side, double tangent) { return unit(outwards[side] + right_of(outwards[side]) * tangent); }

}  // namespace wayside::roads
