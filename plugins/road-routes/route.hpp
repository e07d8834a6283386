// One road, from some starts to a place: guide, search and smooth, and try harder where that fails.
#pragma once

#include "search.hpp"

namespace wayside::routes {

/// What is in the way, and where.
struct Blockage {
  Vec2d at;
  Obstacle obstacle = Obstacle::none;  ///< Obstacle::none is steep ground, or no room to turn.
};

struct Route {
  Line line;              ///< With its final heights. Empty if there is no way.
  std::size_t start = 0;  ///< Among the starts.
  Blockage blockage;
  std::shared_ptr<const Guide> enclosure;  ///< If the place is shut in, a guide over all that is shut in with it.
};

/// Needs one start or more. Throws Failure on cancellation.
Route find_route(Progress& progress, Ground& ground, const Settings& settings, const Occupancy& roads,
                 std::span<const Start> starts, Vec2d place);

}  // namespace wayside::routes
