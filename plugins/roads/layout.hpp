// Which doors each tile gets: least-cost routes between the `connect` points, then growth from an open list.
#pragma once

#include "survey.hpp"

namespace wayside::roads {

struct Layout {
  std::vector<Doors> doors;  ///< For each tile. Neighbours always agree, and all tiles that have any are connected.
  std::size_t paved = 0;     ///< Tiles with a door.
  std::size_t dry = 0;       ///< Tiles that `coverage` is a share of.
  std::string shortfall;     ///< Why `coverage` was not reached, if it was not.
};

/// Throws Failure if no road fits anywhere, or if a `connect` point cannot be reached.
Layout lay_out(v1::IHost& host, const Survey& survey, const Settings& settings);

}  // namespace wayside::roads
