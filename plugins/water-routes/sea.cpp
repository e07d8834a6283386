#include "sea.hpp"

namespace wayside::water {

// On an axis of 1 or 2 cells, a step across the edge could not be told from one that stays on the map.
Sea::Sea(TerritoryMap map, MapWrap wrap)
    : map_(std::move(map)),
      size_{static_cast<std::int32_t>(map_.width()), static_cast<std::int32_t>(map_.height())},
      wraps_{(wrap == MapWrap::x || wrap == MapWrap::both) && size_[0] > 2,
             (wrap == MapWrap::y || wrap == MapWrap::both) && size_[1] > 2},
      flags_(map_.cells().size()) {
  std::transform(map_.cells().begin(), map_.cells().end(), flags_.begin(),
                 [](std::uint32_t cell) { return static_cast<std::uint8_t>(cell != TerritoryMap::water); });
  for (std::int32_t row = 0; row < size_[1]; ++row) survey_row(row);
}

void Sea::survey_row(std::int32_t row) {
  const bool rim_row = row == 0 || row == size_[1] - 1;
  const std::int32_t north = std::max(row - 1, 0);
  const std::int32_t south = std::min(row + 1, size_[1] - 1);
  const auto all_land = [&](std::int32_t x) { return is_land({x, north}) && is_land({x, row}) && is_land({x, south}); };
  for (std::int32_t column = 0; column < size_[0]; ++column) {
    const bool rim_column = column == 0 || column == size_[0] - 1;
    if (!is_land({column, row})) {
      const bool along_x = rim_row || is_land({column, north}) || is_land({column, south});
      const bool along_y = rim_column || is_land({column - 1, row}) || is_land({column + 1, row});
      if (along_x || along_y) mark({column, row}, (along_x ? coast : 0) | (along_y ? coast << 1U : 0));
    } else if (rim_row || rim_column || !all_land(column - 1) || !all_land(column) || !all_land(column + 1)) {
      shore_.push_back({column, row});
    }
  }
}

std::optional<MapCell> Sea::across_edge(MapCell outside) const {
  const MapCell inside{(outside.column + size_[0]) % size_[0], (outside.row + size_[1]) % size_[1]};
  if ((inside.column != outside.column && !wraps_[0]) || (inside.row != outside.row && !wraps_[1])) return std::nullopt;
  return inside;
}

bool Sea::flanks_belong_to_landing(MapCell from, MapCell to) const {
  const std::uint32_t landing = map_.at(is_land(from) ? from : to);
  const auto belongs = [&](MapCell flank) { return !is_land(flank) || map_.at(flank) == landing; };
  return belongs({to.column, from.row}) && belongs({from.column, to.row});
}

bool Sea::lets_through_fallback(MapCell from, MapCell to, MapCell heading, Level level) const {
  if (is_land({to.column, from.row}) && is_land({from.column, to.row})) return false;
  return level == Level::overlapping || (flags(north_west(from, to, heading)) & diagonal) == 0;
}

std::vector<MapCell> Sea::cells(const Course& course) const {
  std::vector<MapCell> path{course.start};
  for (const MapCell heading : course.steps) path.push_back(beside(path.back(), heading).value());
  return path;
}

void Sea::lay(const Course& course) {
  const std::vector<MapCell> path = cells(course);
  for (std::size_t i = 0; i < course.steps.size(); ++i) {
    if (is_diagonal(course.steps[i])) mark(north_west(path[i], path[i + 1], course.steps[i]), diagonal);
    if (i == 0) continue;
    mark(path[i], on_route | near_route);
    for (const MapCell heading : headings) {
      if (const auto near = beside(path[i], heading)) mark(*near, near_route);
    }
  }
}

}  // namespace wayside::water
