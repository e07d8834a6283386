// Landmarks: distances from a few far-flung cells, which bound any other distance by the triangle inequality. This is
// Goldberg and Harrelson's ALT.
#pragma once

#include <functional>
#include <queue>

#include "networks.hpp"
#include "table.hpp"

namespace wayside::tube {

/// Distances are sums of step costs that were each rounded down to whole units. So no step changes one by more than it
/// costs, which is all that keeps a search exact. An edit that only bars steps or makes them dearer leaves that true,
/// and after any other, distances are lowered until it is again.
class Landmarks {
 public:
  explicit Landmarks(Grid& grid) : grid_(grid) {}

  /// Gives each network `count` landmarks of its own. It uses the nodes' search state, so it must come before
  /// any search. `progress` gets a fraction, and may throw.
  void prepare(unsigned count, Networks& networks, const std::function<void(double)>& progress);
  void update(std::span<const Change> changes);
  void repair(Budget& budget);
  [[nodiscard]] bool repairing() const { return !lowered_.empty(); }
  [[nodiscard]] bool usable() const { return groups_ > 0 && !repairing(); }
  [[nodiscard]] std::size_t bytes() const { return table_.capacity() * sizeof(Group); }

  /// No route between the two is shorter.
  [[nodiscard]] double bound(Cell a, Cell b) const {
    const Group* from = &table_[a * groups_];
    const Group* to = &table_[b * groups_];
    const auto gap = [&](std::size_t i) {
      const Group difference = from[i] - to[i];
      const Group sign = difference >> 31;
      return (difference ^ sign) - sign;
    };
    Group most = gap(groups_ - 1);
    if (groups_ == 4) {  // The usual 16, as a tree and not a chain.
      most = larger(larger(gap(0), gap(1)), larger(gap(2), most));
    } else {
      for (std::size_t i = 0; i + 1 < groups_; ++i) most = larger(most, gap(i));
    }
    most = larger(most, __builtin_shufflevector(most, most, 2, 3, 0, 1));
    return unit_ * larger(most, __builtin_shufflevector(most, most, 1, 0, 3, 2))[0];
  }

 private:
  using Units = std::int32_t;
  /// The sum of two distances must fit. It is also the distance of a cell that no landmark reaches.
  static constexpr Units ceiling = INT32_MAX / 2;
  static constexpr unsigned group_size = 4;
  using Group [[gnu::vector_size(group_size * sizeof(Units))]] = Units;
  struct Lowered {
    unsigned landmark;  // First, so that one is finished at a time.
    Units distance;
    Cell cell;
    friend auto operator<=>(const Lowered&, const Lowered&) = default;
  };

  static Group larger(Group a, Group b) { return a > b ? a : b; }
  [[nodiscard]] Units distance(Cell cell, unsigned landmark) const {
    return table_[cell * groups_ + landmark / group_size][landmark % group_size];
  }
  void set_distance(Cell cell, unsigned landmark, Units units) {
    table_[cell * groups_ + landmark / group_size][landmark % group_size] = units;
  }
  [[nodiscard]] Units units(Cell from, unsigned direction) const {
    const double exact = grid_.cost(grid_[from], direction) * units_in_metre_;
    return static_cast<Units>(exact < ceiling ? exact : ceiling);
  }
  void lower(Cell cell, unsigned landmark, Units to);
  void measure(std::span<const Cell> sources, const std::function<void(double)>& progress);

  Grid& grid_;
  unsigned count_ = 0;
  std::size_t groups_ = 0;  // For each cell.
  double unit_ = 1;         // In metres.
  double units_in_metre_ = 1;
  Table<Group> table_;
  std::priority_queue<Lowered, std::vector<Lowered>, std::greater<>> lowered_;
};

}  // namespace wayside::tube
