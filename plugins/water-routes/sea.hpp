// The water of a map, the routes laid on it so far, and the rules for a single step.
#pragma once

#include <wayside/water_routes.hpp>

namespace wayside::water {

/// How many of the rules hold. The first four are the levels that mark a route.
enum class Level : std::uint32_t {
  strict,
  coastal,   ///< May come near other land, follow a coast and brush a corner, but not squeeze between two land cells.
  touching,  ///< May also touch a route, but neither share a cell with it nor cross it.
  winding,   ///< May also bend and cross the map's edge at will.
  overlapping,  ///< The last resort of level 3: other routes do not count.
};

/// A step to one of the 8 cells around. Each is 45 degrees from those beside it.
inline constexpr std::array<MapCell, 8> headings{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

constexpr bool is_diagonal(MapCell heading) { return heading.column != 0 && heading.row != 0; }
constexpr MapCell reversed(MapCell heading) { return {-heading.column, -heading.row}; }
constexpr MapCell moved(MapCell cell, MapCell heading) {
  return {cell.column + heading.column, cell.row + heading.row};
}

/// A route as it is found: where it starts, and each step.
struct Course {
  MapCell start;
  std::vector<MapCell> steps;
};

class Sea {
 public:
  Sea(TerritoryMap map, MapWrap wrap);

  [[nodiscard]] const TerritoryMap& map() const { return map_; }
  [[nodiscard]] const MapGrid& grid() const { return map_.grid(); }
  /// Axis 0 is that of columns, and 1 that of rows.
  [[nodiscard]] std::int32_t size(std::size_t axis) const { return size_[axis]; }
  [[nodiscard]] bool wraps(std::size_t axis) const { return wraps_[axis]; }
  /// Cells must be on the map, here and below.
  [[nodiscard]] bool is_land(MapCell cell) const { return (flags(cell) & land) != 0; }

  /// The cell one step on, across a joined edge too. Nothing beyond any other edge.
  [[nodiscard]] std::optional<MapCell> beside(MapCell cell, MapCell heading) const {
    const MapCell next = moved(cell, heading);
    return grid().contains(next) ? next : across_edge(next);
  }
  /// As `beside`, but a diagonal crosses the edge only from corner to corner.
  [[nodiscard]] std::optional<MapCell> step(MapCell cell, MapCell heading) const {
    const MapCell next = moved(cell, heading);
    if (grid().contains(next)) return next;
    const bool one_edge = grid().contains({next.column, 0}) || grid().contains({0, next.row});
    return is_diagonal(heading) && one_edge ? std::nullopt : across_edge(next);
  }

  /// Whether a cell is water that the routes so far leave free.
  [[nodiscard]] bool is_free(MapCell cell, Level level) const { return (flags(cell) & obstacles(level)) == 0; }
  /// Whether a route may be in a cell before or after a step along an axis.
  [[nodiscard]] bool is_open(MapCell cell, std::size_t axis, Level level) const {
    return (flags(cell) & (obstacles(level) | (level == Level::strict ? coast << axis : 0U))) == 0;
  }
  /// Whether the two flanks of a diagonal step, and the routes so far, let it through.
  [[nodiscard]] bool lets_through(MapCell from, MapCell to, MapCell heading, Level level) const {
    if (level != Level::strict) return lets_through_fallback(from, to, heading, level);
    if (((flags({to.column, from.row}) | flags({from.column, to.row})) & land) == 0) return true;
    return flanks_belong_to_landing(from, to);
  }

  /// The cells of a course that stays on the map.
  [[nodiscard]] std::vector<MapCell> cells(const Course& course) const;
  void lay(const Course& course);

  /// Calls `visit(cell, heading)` for each land cell and each heading from it towards water.
  template <class Visit>
  void for_each_departure(Visit&& visit) const {
    for (const MapCell cell : shore_) {
      for (const MapCell heading : headings) {
        if (const auto next = step(cell, heading); next && !is_land(*next)) visit(cell, heading);
      }
    }
  }

 private:
  static constexpr unsigned land = 1;
  static constexpr unsigned on_route = 2;
  static constexpr unsigned near_route = 4;  // On a route, or touching one.
  static constexpr unsigned diagonal = 8;    // A route cuts across the 2 x 2 cells whose north-west one this is.
  static constexpr unsigned coast = 16;      // A step along axis 0 would follow land or the edge. Next bit: axis 1.

  static constexpr unsigned obstacles(Level level) {
    return land | (level <= Level::coastal ? near_route : level == Level::overlapping ? 0 : on_route);
  }
  static constexpr MapCell north_west(MapCell from, MapCell to, MapCell heading) {
    return {heading.column > 0 ? from.column : to.column, heading.row > 0 ? from.row : to.row};
  }
  [[nodiscard]] unsigned flags(MapCell cell) const { return flags_[grid().index(cell)]; }
  void mark(MapCell cell, unsigned flag) { flags_[grid().index(cell)] |= static_cast<std::uint8_t>(flag); }
  [[nodiscard]] std::optional<MapCell> across_edge(MapCell outside) const;
  [[nodiscard]] bool flanks_belong_to_landing(MapCell from, MapCell to) const;
  [[nodiscard]] bool lets_through_fallback(MapCell from, MapCell to, MapCell heading, Level level) const;
  void survey_row(std::int32_t row);

  TerritoryMap map_;
  std::array<std::int32_t, 2> size_;
  std::array<bool, 2> wraps_;
  std::vector<std::uint8_t> flags_;
  std::vector<MapCell> shore_;  // Land that has water or the map's edge among the 8 cells around it.
};

}  // namespace wayside::water
