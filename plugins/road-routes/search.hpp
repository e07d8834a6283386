// The least-cost search for one road, with its heading and height in the state.
#pragma once

#include "guide.hpp"
#include "occupancy.hpp"

namespace wayside::routes {

using Line = std::vector<Station>;

/// One way for a road to begin.
struct Start {
  Line stub;  ///< Its first stations, at least one.
  double cost = 0;
};

struct SearchEffort {
  double step;          ///< The usual length of a move, in metres.
  std::size_t breadth;  ///< How many roads are carried on for each step's worth of cost.
  bool thorough;        ///< Tries bridges and tunnels where the guide sees no use for them too.
};

struct Found {
  Line line;              ///< From a start's stub to the place, with no heights yet. Empty if the search got stuck.
  std::size_t start = 0;  ///< Among the starts.
  double cost = Box::unbounded;
  double expected = 0;  ///< The guide's estimate of that.
  Vec2d stuck_at;
  bool exhausted = false;  ///< It has used all the states that one search may.
};

/// The line holds the rules' limits and keeps clear of `roads` and of itself. Throws Failure on cancellation.
Found search(Progress& progress, Ground& ground, const Rules& rules, const Occupancy& roads, const Guide& guide,
             std::span<const Start> starts, Vec2d place, const SearchEffort& effort);

}  // namespace wayside::routes
