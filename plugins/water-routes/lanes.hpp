// Lanes: the runs of water along rows and columns that a route may follow. They answer, in constant time, which
// territory a cell sees to its east, west, north or south, and how far away.
#pragma once

#include "clearance.hpp"

namespace wayside::water {

/// The land that a straight line from a water cell ends on.
struct Landfall {
  std::uint32_t territory = TerritoryMap::water;  ///< Water if there is none, or the way is barred.
  std::int32_t steps = 0;
  bool crosses_edge = false;
  std::uint32_t passes = TerritoryMap::water;  ///< The one other territory within the clearance of the line, if any.
};

class Lanes {
 public:
  /// Of the sea as it is now. It must outlive this.
  Lanes(const Sea& sea, Level level, const Clearance& clearance);

  /// From a cell along an axis, towards higher coordinates if `sign` is 1, and lower if it is -1.
  [[nodiscard]] Landfall look(MapCell cell, std::size_t axis, std::int32_t sign) const {
    const End& end = lanes_[lane_of_[sea_.grid().index(cell)][axis]][sign > 0 ? 1 : 0];
    const std::int32_t direct = (end.position - position(cell, axis)) * sign;
    const std::int32_t steps = direct > 0 ? direct : direct + sea_.size(axis);
    if (steps > end.reach) return {};
    return {end.territory, steps, direct <= 0, steps > end.alone ? end.passes : TerritoryMap::water};
  }

  /// Takes account of a course that was laid on the sea.
  void cut(const Course& course);

 private:
  struct End {
    std::uint32_t territory = TerritoryMap::water;
    std::int32_t position = 0;                   // Of the land, along the axis.
    std::int32_t reach = 0;                      // How many cells from the land are open.
    std::int32_t alone = INT32_MAX;              // How many of them have no other land within the clearance.
    std::uint32_t passes = TerritoryMap::water;  // The land that comes within it next.
  };

  static constexpr std::int32_t position(MapCell cell, std::size_t axis) { return axis == 0 ? cell.column : cell.row; }
  static constexpr MapCell along(std::size_t axis, std::int32_t sign) {
    return axis == 0 ? MapCell{sign, 0} : MapCell{0, sign};
  }
  std::uint32_t& lane_of(MapCell cell, std::size_t axis) { return lane_of_[sea_.grid().index(cell)][axis]; }
  [[nodiscard]] End end_beyond(MapCell cell, std::size_t axis, std::int32_t sign) const;
  void extend(MapCell cell, std::size_t axis, std::uint32_t before);
  void finish_line(std::size_t axis, std::int32_t line);
  void survey_from(MapCell shore, MapCell heading, const Clearance& clearance);
  void close(MapCell cell);

  const Sea& sea_;
  Level level_;
  std::vector<std::array<std::uint32_t, 2>> lane_of_;  // For each cell and axis. Lane 0 leads nowhere.
  std::vector<std::array<End, 2>> lanes_;              // The low end, then the high one.
};

}  // namespace wayside::water
