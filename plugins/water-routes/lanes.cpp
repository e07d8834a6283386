#include "lanes.hpp"

namespace wayside::water {

Lanes::Lanes(const Sea& sea, Level level, const Clearance& clearance)
    : sea_(sea), level_(level), lane_of_(sea.grid().size()), lanes_(1) {
  for (std::int32_t row = 0; row < sea.size(1); ++row) {
    for (std::int32_t column = 0; column < sea.size(0); ++column) {
      const std::array before{column > 0 ? lane_of({column - 1, row}, 0) : 0,
                              row > 0 ? lane_of({column, row - 1}, 1) : 0};
      for (std::size_t axis = 0; axis < 2; ++axis) {
        if (sea.is_open({column, row}, axis, level) == (before[axis] != 0)) {
          lane_of({column, row}, axis) = before[axis];
        } else {
          extend({column, row}, axis, before[axis]);
        }
      }
    }
  }
  for (std::size_t axis = 0; axis < 2; ++axis) {
    for (std::int32_t line = 0; line < sea.size(1 - axis); ++line) finish_line(axis, line);
  }
  if (!clearance.applies()) return;
  sea.for_each_departure([&](MapCell shore, MapCell heading) {
    if (!is_diagonal(heading)) survey_from(shore, heading, clearance);
  });
}

Lanes::End Lanes::end_beyond(MapCell cell, std::size_t axis, std::int32_t sign) const {
  const auto beyond = sea_.beside(cell, along(axis, sign));
  if (!beyond || !sea_.is_land(*beyond)) return {};
  return {sea_.map().at(*beyond), position(*beyond, axis), sea_.size(axis)};
}

// Where a lane starts, or has just ended.
void Lanes::extend(MapCell cell, std::size_t axis, std::uint32_t before) {
  if (before != 0) {
    lanes_[before][1] = end_beyond(moved(cell, along(axis, -1)), axis, 1);
  } else {
    lane_of(cell, axis) = static_cast<std::uint32_t>(lanes_.size());
    lanes_.push_back({end_beyond(cell, axis, -1), {}});
  }
}

// Ends the lane that reaches the far edge, and makes it one with the lane across a joined edge.
void Lanes::finish_line(std::size_t axis, std::int32_t line) {
  const auto cell_at = [&](std::int32_t at) { return axis == 0 ? MapCell{at, line} : MapCell{line, at}; };
  const std::uint32_t first = lane_of(cell_at(0), axis);
  const std::uint32_t last = lane_of(cell_at(sea_.size(axis) - 1), axis);
  if (last == 0) return;
  lanes_[last][1] = end_beyond(cell_at(sea_.size(axis) - 1), axis, 1);
  if (!sea_.wraps(axis) || first == 0 || first == last) return;
  lanes_[last][1] = lanes_[first][1];
  for (std::int32_t at = 0; lane_of(cell_at(at), axis) == first; ++at) lane_of(cell_at(at), axis) = last;
}

// Follows a lane out from the land at one of its ends. It leads there only as far as it passes one more territory.
void Lanes::survey_from(MapCell shore, MapCell heading, const Clearance& clearance) {
  const std::size_t axis = heading.column != 0 ? 0 : 1;
  std::optional<MapCell> cell = sea_.beside(shore, heading);
  if (lane_of(*cell, axis) == 0) return;
  End& end = lanes_[lane_of(*cell, axis)][position(heading, axis) > 0 ? 0 : 1];
  NearbyLand passed;
  passed.add(end.territory);
  for (end.reach = 0; cell && lane_of(*cell, axis) != 0; cell = sea_.beside(*cell, heading), ++end.reach) {
    passed.add(clearance.around(*cell));
    if (passed.is_crowded()) return;
    end.passes = passed.second();
    if (end.passes == TerritoryMap::water) continue;
    end.alone = std::min(end.alone, end.reach);
  }
}

void Lanes::close(MapCell cell) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    for (const std::int32_t sign : {-1, 1}) {
      const Landfall landfall = look(cell, axis, sign);
      if (landfall.steps > 0) lanes_[lane_of(cell, axis)][sign > 0 ? 1 : 0].reach = landfall.steps - 1;
    }
  }
}

void Lanes::cut(const Course& course) {
  for (const MapCell cell : sea_.cells(course)) {
    for (const MapCell heading : headings) {
      const auto near = sea_.beside(cell, heading);
      if (near && !sea_.is_free(*near, level_)) close(*near);
    }
  }
}

}  // namespace wayside::water
