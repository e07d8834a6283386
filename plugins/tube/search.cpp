#include "search.hpp"

namespace wayside::tube {

/// Level ground has countless routes of one length. Overrating the estimate by little more than rounding does makes the
/// search follow one of them, and not all.
constexpr double tie_breaker = 1 + 0x1p-38;

/// The length of the shortest route on level, open ground.
class LevelDistance {
 public:
  LevelDistance(const Grid& grid, Spot goal)
      : goal_(goal), column_(grid.run(0)), row_(grid.run(2)), saving_(column_ + row_ - grid.run(1)) {}

  double operator()(Spot from) const {
    const int columns = std::abs(from.column - goal_.column);
    const int rows = std::abs(from.row - goal_.row);
    return columns * column_ + rows * row_ - std::min(columns, rows) * saving_;
  }

 private:
  Spot goal_;
  double column_, row_, saving_;
};

void Search::begin(Cell start) {
  if (seen_mark_ >= UINT16_MAX - 2) {
    for (Cell cell = 0; cell < grid_.size(); ++cell) grid_[cell].mark = 0;
    seen_mark_ = 0;
  }
  seen_mark_ += 2;
  start_ = start;
  aim_.reset();
  grid_[start].cost = 0;
  grid_[start].mark = seen_mark_;
  frontier_.clear();
  frontier_.push(0, start);
}

template <bool UsesLandmarks>
Search::Progress Search::run(Cell goal, Budget& budget) {
  const LevelDistance level_distance(grid_, grid_.spot(goal));
  const auto estimate = [&](Cell cell, Spot spot) {
    const double level = level_distance(spot);
    return tie_breaker * (UsesLandmarks ? std::max(level, landmarks_.bound(cell, goal)) : level);
  };
  const std::uint16_t seen = seen_mark_;
  const std::uint16_t done = settled_mark();
  const auto stale = [&](Cell cell) { return grid_[cell].mark == done; };
  if (std::exchange(aim_, {{goal, UsesLandmarks}}) != std::pair(goal, UsesLandmarks)) {
    frontier_.rekey(stale, [&](Cell cell) { return grid_[cell].cost + estimate(cell, grid_.spot(cell)); });
  }

  while (budget.left > 0) {
    const std::optional<Cell> cell = frontier_.pop(stale);
    if (!cell) return Progress::unreachable;
    --budget.left;
    Node& node = grid_[*cell];
    node.mark = done;

    // Which neighbours gain is a coin toss to the processor, so all eight are weighed without a branch.
    std::array<double, direction_count> costs;
    unsigned gaining = 0;
    const double noise = node.cost * 0x1p-48;  // A gain that is only rounding would queue a cell again for nothing.
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < direction_count; ++direction) {
      const Node& next = (&node)[grid_.offset(direction)];
      costs[direction] = node.cost + grid_.cost(node, direction);
      const unsigned cheaper = unsigned{next.mark == seen} & unsigned{costs[direction] < next.cost - noise};
      gaining |= (unsigned{next.mark < seen} | cheaper) << direction;
    }
    const Spot here = grid_.spot(*cell);
    for (gaining &= node.steps; gaining != 0; gaining &= gaining - 1) {
      const auto direction = static_cast<unsigned>(std::countr_zero(gaining));
      const Cell next = grid_.neighbor(*cell, direction);
      grid_[next].cost = costs[direction];
      grid_[next].mark = seen;
      grid_[next].arrival = static_cast<std::uint8_t>(direction);
      const Spot there{here.column + step_columns[direction], here.row + step_rows[direction]};
      frontier_.push(costs[direction] + estimate(next, there), next);
    }
    if (*cell == goal) return Progress::reached;
  }
  return Progress::unfinished;
}

Search::Progress Search::reach(Cell start, Cell goal, Budget& budget) {
  if (start_ != start) begin(start);
  if (settled(goal)) return Progress::reached;
  return landmarks_.usable() ? run<true>(goal, budget) : run<false>(goal, budget);
}

void Search::trace(Cell goal, std::vector<Spot>& route) const {
  const auto first = static_cast<std::ptrdiff_t>(route.size());
  Spot at = grid_.spot(goal);
  for (Cell cell = goal; cell != *start_;) {
    route.push_back(at);
    const unsigned back = opposite(grid_[cell].arrival);
    cell = grid_.neighbor(cell, back);
    at = {at.column + step_columns[back], at.row + step_rows[back]};
  }
  std::reverse(route.begin() + first, route.end());
}

void Search::update(std::span<const Change> changes) {
  const auto seen = [&](const Change& change) { return grid_[change.cell].mark >= seen_mark_; };
  // A short cut that the landmarks did not allow for may lead to cells that were settled on their word.
  const bool misled = !changes.empty() && landmarks_.repairing();
  if (misled || std::any_of(changes.begin(), changes.end(), seen)) start_.reset();
}

}  // namespace wayside::tube
