#include "networks.hpp"

namespace wayside::tube {
namespace {

/// Distances that differ by less than this part of themselves are equal.
constexpr double tie = 1e-12;

}  // namespace

void Networks::label_all() {
  labels_.assign(grid_.size(), alone);
  parents_.assign(1, alone);
  seeds_.clear();
  // One pass, joining each cell to its neighbours to the west and north.
  constexpr unsigned behind = 0b1111'0000;
  for (Cell cell = 0; cell < grid_.size(); ++cell) {
    if (grid_[cell].steps == 0) continue;
    Label own = alone;
    for_each_direction(grid_[cell].steps & behind, [&](unsigned direction) {
      const Label other = root(labels_[grid_.neighbor(cell, direction)]);
      if (own != alone && own != other) parents_[std::max(own, other)] = std::min(own, other);
      own = own == alone ? other : std::min(own, other);
    });
    labels_[cell] = own == alone ? fresh() : own;
  }
  for (Label& label : labels_) label = root(label);
}

void Networks::update(std::span<const Change> changes) {
  if (changes.empty()) return;
  end_floods();
  // Each edit uses up labels. Starting afresh this seldom costs a constant amount for each.
  if (parents_.size() > std::size_t{grid_.size()} + 4096) return label_all();

  for (const auto& [cell, lost_step] : changes) {
    if (grid_[cell].steps == 0) {
      labels_[cell] = alone;
    } else if (labels_[cell] == alone) {
      labels_[cell] = fresh();
    }
    if (lost_step) seeds_.push_back(cell);
  }
  for (const Change& change : changes) {
    for_each_direction(grid_[change.cell].steps, [&](unsigned direction) {
      const Label a = root(labels_[change.cell]);
      const Label b = root(labels_[grid_.neighbor(change.cell, direction)]);
      parents_[std::max(a, b)] = std::min(a, b);
    });
  }
  start_floods();
}

/// Every piece of a network that has come apart holds a cell that lost a step.
void Networks::start_floods() {
  first_flood_ = static_cast<Label>(parents_.size());
  for (const Cell cell : seeds_) {
    if (labels_[cell] == alone || labels_[cell] >= first_flood_) continue;
    const Label origin = root(labels_[cell]);
    floods_.push_back({origin, 1, &++spreading_[origin]});
    labels_[cell] = fresh();
    queue_.push_back(cell);
  }
  seeds_ = queue_;
}

void Networks::spread(Cell cell) {
  const Label own = root(labels_[cell]);
  Flood& mine = flood(own);
  if (*mine.rivals == 1) return;
  for_each_direction(grid_[cell].steps, [&](unsigned direction) {
    const Cell next = grid_.neighbor(cell, direction);
    if (labels_[next] < first_flood_) {
      labels_[next] = own;
      queue_.push_back(next);
      ++mine.waiting;
    } else if (const Label other = root(labels_[next]); other != own) {
      parents_[other] = own;
      mine.waiting += std::exchange(flood(other).waiting, 0);
      --*mine.rivals;
    }
  });
  if (--mine.waiting == 0) --*mine.rivals;
}

/// Whatever is still spreading goes back to the network that it started in.
void Networks::end_floods() {
  for (std::size_t i = 0; i < floods_.size(); ++i) {
    if (floods_[i].waiting > 0) parents_[first_flood_ + i] = floods_[i].origin;
  }
  floods_.clear();
  spreading_.clear();
  queue_.clear();
  next_ = 0;
}

void Networks::settle(Budget& budget) {
  if (settled()) return;
  constexpr int cells_for_each_unit = 2;
  for (; next_ < queue_.size() && budget.left > 0; --budget.left) {
    for (int i = 0; i < cells_for_each_unit && next_ < queue_.size(); ++i) spread(queue_[next_++]);
  }
  if (next_ < queue_.size()) return;
  end_floods();
  seeds_.clear();
}

std::vector<std::uint32_t> Networks::numbered() {
  std::vector<std::uint32_t> by_root(parents_.size());
  std::vector<std::uint32_t> numbers(labels_.size());
  std::uint32_t count = 0;
  for (std::size_t cell = 0; cell < labels_.size(); ++cell) {
    if (labels_[cell] == alone) continue;
    std::uint32_t& number = by_root[root(labels_[cell])];
    if (number == 0) number = ++count;
    numbers[cell] = number;
  }
  return numbers;
}

double NearestCells::distance(Spot from) const {
  return length(
      Vec2d{(from.column - goal_.column) * grid_.layout().cell_x, (from.row - goal_.row) * grid_.layout().cell_z});
}

/// Along a row from the goal's column, to the first cell of the network. Gives the number of cells looked at.
int NearestCells::scan(int row, int way) {
  const double down = distance({goal_.column, row});
  const double across = std::sqrt(std::max(bound_ * bound_ - down * down, 0.0)) / grid_.layout().cell_x;
  const int most = static_cast<int>(std::min<double>(across + 1, grid_.layout().width));
  int away = way > 0 ? 0 : 1;
  for (; away <= most; ++away) {
    const Spot at{goal_.column + way * away, row};
    if (!grid_.contains(at)) break;
    if (!networks_.connected(grid_.cell(at), question_->first)) continue;
    const double own = distance(at);
    if (own < bound_ * (1 - tie)) best_.clear();
    if (own <= bound_ * (1 + tie)) best_.push_back(grid_.cell(at));
    bound_ = std::min(bound_, own);
    break;
  }
  return away;
}

bool NearestCells::find(Cell start, Cell goal, Budget& budget) {
  if (question_ != std::pair(start, goal)) {
    question_ = {start, goal};
    goal_ = grid_.spot(goal);
    rows_away_ = 0;
    // While a goal is dragged, the last answer is nearly this one.
    const bool helps = !best_.empty() && networks_.connected(start, best_.front());
    bound_ = std::min(distance(grid_.spot(start)), helps ? distance(grid_.spot(best_.front())) : Box::unbounded);
    best_.clear();
  }
  constexpr int cells_for_each_unit = 24;
  const auto rows = static_cast<int>(grid_.layout().height);
  for (; rows_away_ < rows && distance({goal_.column, goal_.row + rows_away_}) <= bound_ * (1 + tie); ++rows_away_) {
    if (budget.left <= 0) return false;
    std::int64_t looked_at = std::int64_t{scan(goal_.row + rows_away_, 1)} + scan(goal_.row + rows_away_, -1);
    if (rows_away_ > 0) looked_at += std::int64_t{scan(goal_.row - rows_away_, 1)} + scan(goal_.row - rows_away_, -1);
    budget.left -= std::min(1 + looked_at / cells_for_each_unit, budget.left);
  }
  return true;
}

}  // namespace wayside::tube
