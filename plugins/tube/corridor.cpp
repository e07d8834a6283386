#include "corridor.hpp"

namespace wayside::tube {
namespace {

std::size_t index_of(Spot spot, std::int64_t columns) {
  return static_cast<std::size_t>(spot.row * columns + spot.column);
}

}  // namespace

Corridor::Corridor(const Router& router, const Legs& legs, std::span<const Spot> route)
    : router_(router), legs_(legs), tile_columns_(static_cast<int>(router.grid().layout().width) / tile_side + 1) {
  constexpr double strides_to_each_side = 20;
  const Grid& grid = router.grid();
  tiles_.assign(static_cast<std::size_t>(tile_columns_) * (grid.layout().height / tile_side + 1), outside);
  const Vec2d reach = Vec2d{1, 1} * std::max(strides_to_each_side * legs.stride(), grid.run(1));
  const auto tile_of = [](Spot spot) { return Spot{spot.column / tile_side, spot.row / tile_side}; };
  std::size_t slots = 0;
  std::optional<Spot> last;
  for (const Spot spot : route) {
    if (std::exchange(last, tile_of(spot)) == tile_of(spot)) continue;
    const Region near = grid.within(grid.plan(spot) - reach, grid.plan(spot) + reach);
    Region{tile_of(near.first), tile_of(near.last)}.for_each([&](Spot tile) {
      std::size_t& first = tiles_[index_of(tile, tile_columns_)];
      if (first == outside) first = std::exchange(slots, slots + tile_side * tile_side);
    });
  }
  distances_.assign(slots, Box::unbounded);
  distances_[slot(route.back())] = 0;
  open_.emplace(0, grid.cell(route.back()));
}

std::size_t Corridor::slot(Spot spot) const {
  if (!router_.grid().contains(spot)) return outside;
  const std::size_t first = tiles_[index_of({spot.column / tile_side, spot.row / tile_side}, tile_columns_)];
  return first == outside ? outside : first + index_of({spot.column % tile_side, spot.row % tile_side}, tile_side);
}

double Corridor::distance(Spot spot) const {
  const std::size_t at = slot(spot);
  return at == outside ? Box::unbounded : distances_[at];
}

/// A step that is too steep stands for the zigzag that would climb as much.
double Corridor::step(Spot from, Spot to, unsigned direction) const {
  constexpr double zigzag = 1.3;
  const Grid& grid = router_.grid();
  const double rise = std::abs(grid.position(to).y - grid.position(from).y);
  const double least = std::max(grid.run(direction), rise / std::max(legs_.grade(), 1e-6));
  if (has(grid[grid.cell(from)].steps, direction)) return least;
  const bool bridged = grid.dry(from, to) && grid.gentle(std::max(rise - legs_.lift(), 0.0), grid.run(direction)) &&
                       router_.obstacles().clear(grid.plan(from), grid.plan(to));
  return bridged ? zigzag * least : Box::unbounded;
}

bool Corridor::survey(Budget& budget) {
  constexpr std::int64_t units_for_each_cell = 2;
  for (; !open_.empty() && budget.left > 0; budget.left -= std::min(units_for_each_cell, budget.left)) {
    const auto [so_far, cell] = open_.top();
    open_.pop();
    const Spot from = router_.grid().spot(cell);
    if (so_far > distance(from)) continue;
    for (unsigned direction = 0; direction < direction_count; ++direction) {
      const Spot to{from.column + step_columns[direction], from.row + step_rows[direction]};
      const std::size_t at = slot(to);
      if (at == outside || distances_[at] <= so_far + router_.grid().run(direction)) continue;
      const double through = so_far + step(from, to, direction);
      if (through < distances_[at]) open_.emplace(distances_[at] = through, router_.grid().cell(to));
    }
  }
  return open_.empty();
}

double Corridor::to_goal(Vec2d at) const {
  const Grid& grid = router_.grid();
  const Vec2d exact{grid.layout().column(at.x), grid.layout().row(at.y)};
  const Spot first{static_cast<int>(exact.x), static_cast<int>(exact.y)};
  const std::array corners{first, Spot{first.column + 1, first.row}, Spot{first.column, first.row + 1},
                           Spot{first.column + 1, first.row + 1}};
  const std::array known{distance(corners[0]), distance(corners[1]), distance(corners[2]), distance(corners[3])};
  const auto [least, most] = std::minmax_element(known.begin(), known.end());
  if (*most - *least < 6 * grid.run(1)) {
    const Vec2d part = exact - Vec2d{1.0 * first.column, 1.0 * first.row};
    const double north = known[0] + (known[1] - known[0]) * part.x;
    return north + (known[2] + (known[3] - known[2]) * part.x - north) * part.y;
  }
  // Something may run between the corners, and then only those on this side of it count.
  double best = Box::unbounded;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const double through = known[i] + length(grid.plan(corners[i]) - at);
    if (through < best && router_.obstacles().clear(at, grid.plan(corners[i]))) best = through;
  }
  return best;
}

}  // namespace wayside::tube
