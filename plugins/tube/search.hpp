// A* from one start, which can stop at any time and turn to another goal. Its estimates are consistent, so a cell that
// is settled on the way to one goal has its shortest route for good.
#pragma once

#include "frontier.hpp"
#include "landmarks.hpp"

namespace wayside::tube {

class Search {
 public:
  enum class Progress { reached, unreachable, unfinished };

  Search(Grid& grid, const Landmarks& landmarks) : grid_(grid), landmarks_(landmarks), frontier_(grid.usual_run()) {}

  /// Goes on from earlier calls with the same start.
  Progress reach(Cell start, Cell goal, Budget& budget);
  /// For a cell that was reached.
  [[nodiscard]] double cost(Cell goal) const { return grid_[goal].cost; }
  /// Appends the route to a cell that was reached, from the cell after the start.
  void trace(Cell goal, std::vector<Spot>& route) const;

  /// Call it after the landmarks' own update. What has been searched is kept unless the edit bears on it.
  void update(std::span<const Change> changes);
  [[nodiscard]] std::size_t bytes() const { return frontier_.bytes(); }

 private:
  // A node's mark says whether this search has seen or settled it, so that a new one need clear nothing.
  [[nodiscard]] std::uint16_t settled_mark() const { return static_cast<std::uint16_t>(seen_mark_ + 1); }
  [[nodiscard]] bool settled(Cell cell) const { return grid_[cell].mark == settled_mark(); }
  void begin(Cell start);
  template <bool UsesLandmarks>
  Progress run(Cell goal, Budget& budget);

  Grid& grid_;
  const Landmarks& landmarks_;
  Frontier frontier_;
  std::uint16_t seen_mark_ = 0;
  std::optional<Cell> start_;
  std::optional<std::pair<Cell, bool>> aim_;  // The goal that the frontier's keys are for, and if with landmarks.
};

}  // namespace wayside::tube
