// Where each tile would have its junction.
#pragma once

#include "alignment.hpp"
#include "tiles.hpp"

namespace wayside::roads {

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
  [[nodiscard]] Station station(Vec2d point, Vec2d heading) const {
    return {point, heading, height_at(point), dot(tilt, heading), dot(tilt, right_of(heading))};
  }
  /// Where the road to a side begins, heading away.
  [[nodiscard]] Station mouth(Side side) const { return station(at + arms[side] * setback, arms[side]); }
};

/// A hub for each tile, placed and levelled so that roads can climb to as many of its neighbours as may be.
std::vector<Hub> place_hubs(v1::IHost& host, const Site& site, const TileGrid& tiles);

}  // namespace wayside::roads
