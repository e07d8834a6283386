// From the search's short arcs to the long curves and straights of a built road.
#pragma once

#include "search.hpp"

namespace wayside::routes {

/// Lowers a line's cost and gives it its final heights. Its ends, pinned stations, bridges and tunnels do not move in
/// plan. The line must hold the rules for_search. Throws Failure on cancellation.
void smooth(Progress& progress, Ground& ground, const Settings& settings, const Occupancy& roads, Line& line);

}  // namespace wayside::routes
