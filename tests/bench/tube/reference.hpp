// The reference: Boost.Graph's A* on a prebuilt compressed graph, with the same estimate, stopping at the goal.
#pragma once

#include <memory>

#include <wayside/heightfield.hpp>

namespace wayside::bench {

class BoostRouter {
 public:
  BoostRouter(const Heightfield& terrain, double max_grade);
  BoostRouter(const BoostRouter&) = delete;
  BoostRouter& operator=(const BoostRouter&) = delete;
  ~BoostRouter();

  /// Each gives the route's length, or nothing. Cells are indices into the heightfield.
  std::optional<double> search(std::uint32_t start, std::uint32_t goal);
  /// By astar_search_no_init, putting back only what the search before it touched.
  std::optional<double> search_again(std::uint32_t start, std::uint32_t goal);
  /// For each cell, a number that those joined to it share.
  [[nodiscard]] std::vector<std::uint32_t> networks() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wayside::bench
