// The ground near a shortest route, and about how far each place in it is from the goal for a tube that holds its
// grade. It bounds the search for a traverse, and guides it.
#pragma once

#include <queue>

#include "legs.hpp"

namespace wayside::tube {

class Corridor {
 public:
  /// `route` ends at the goal. The router and the legs must outlive it.
  Corridor(const Router& router, const Legs& legs, std::span<const Spot> route);

  /// Goes on with Dijkstra's search from the goal. Gives whether that is finished.
  bool survey(Budget& budget);
  /// In metres. Infinite outside the corridor, and where it is cut off.
  [[nodiscard]] double to_goal(Vec2d at) const;

 private:
  static constexpr int tile_side = 16;
  static constexpr std::size_t outside = SIZE_MAX;

  /// Where a spot's distance is kept.
  [[nodiscard]] std::size_t slot(Spot spot) const;
  [[nodiscard]] double distance(Spot spot) const;
  [[nodiscard]] double step(Spot from, Spot to, unsigned direction) const;

  const Router& router_;
  const Legs& legs_;
  int tile_columns_;
  std::vector<std::size_t> tiles_;  // Each one's first slot.
  std::vector<double> distances_;
  std::priority_queue<std::pair<double, Cell>, std::vector<std::pair<double, Cell>>, std::greater<>> open_;
};

}  // namespace wayside::tube
