// The slope constraint: where each tile would have its junction and doors, and which doors a road can reach.
#pragma once

#include <wayside/ihost.hpp>

#include "alignment.hpp"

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
  [[nodiscard]] bool has_neighbour(std::size_t tile, Side side) const {
    return std::array{tile >= columns, (tile + 1) % columns != 0, tile + columns < count(), tile % columns != 0}[side];
  }
  [[nodiscard]] std::size_t neighbour(std::size_t tile, Side side) const {
    return std::array{tile - columns, tile + 1, tile + columns, tile - 1}[side];
  }
};

/// The plane on which a tile's roads meet or end.
struct Hub {
  Vec2d at;
  double height = 0;
  Vec2d tilt;                       ///< Rise over run along x and z.
  std::array<Vec2d, sides> arms{};  ///< The heading of the road to each side.
  double setback = 0;               ///< How far away those roads begin.
  bool pinned = false;              ///< It stands on a `connect` point.
  bool dry = false;
  bool usable = false;  ///< Dry, and within the limits of cut and fill.

  [[nodiscard]] double height_at(Vec2d point) const { return height + dot(tilt, point - at); }
  /// Where the road to a side begins, heading away.
  [[nodiscard]] Station mouth(Side side) const {
    const Vec2d start = at + arms[side] * setback;
    return {start, arms[side], height_at(start), dot(tilt, arms[side]), dot(tilt, right_of(arms[side]))};
  }
};

/// A door is usable if a road can be aligned to it from the hubs on both sides. Those roads do not depend on a tile's
/// other doors, so every combination of usable doors can be built.
class Survey {
 public:
  /// Throws Failure if there are too many tiles, or on cancellation.
  Survey(v1::IHost& host, const Site& site);

  [[nodiscard]] const TileGrid& tiles() const { return tiles_; }
  [[nodiscard]] const Hub& hub(std::size_t tile) const { return hubs_[tile]; }
  [[nodiscard]] Doors usable_doors(std::size_t tile) const;
  /// Of the road from hub to hub through a usable door.
  [[nodiscard]] double cost(std::size_t tile, Side side) const { return link(tile, side).cost; }
  /// A usable door, heading out of the tile.
  [[nodiscard]] Station exit(std::size_t tile, Side side) const {
    return leads(side) ? link(tile, side).door : link(tile, side).door.reversed();
  }

 private:
  struct Link {
    Station door;  // Heading east or south.
    double cost = Box::unbounded;
  };

  static constexpr bool leads(Side side) { return side == 1 || side == 2; }
  [[nodiscard]] const Link& link(std::size_t tile, Side side) const {
    return leads(side) ? links_[tile][side - 1] : links_[tiles_.neighbour(tile, side)][opposite(side) - 1];
  }
  void pin_hubs(const Site& site);
  [[nodiscard]] Link find_link(const Site& site, std::size_t tile, Side side) const;

  TileGrid tiles_;
  std::vector<Hub> hubs_;
  std::vector<std::array<Link, 2>> links_;
};

}  // namespace wayside::roads
