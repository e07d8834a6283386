// Which doors each tile gets: feeders from the given roads or routes between the `connect` points, then
// growth from an open list.
#pragma once

#include "feeders.hpp"

namespace wayside::roads {

struct Layout {
  std::vector<Doors> doors;     ///< For each tile. Neighbours always agree.
  std::vector<Feeder> feeders;  ///< Through these and the doors, all tiles that have roads are connected.
  std::size_t paved = 0;        ///< Tiles with a door or a feeder.
  std::size_t dry = 0;          ///< Tiles that `coverage` is a share of.
  std::string shortfall;        ///< Why `coverage` was not reached, if it was not.
};

/// Throws Failure if no road fits anywhere, or if a `connect` point cannot be reached.
Layout lay_out(v1::IHost& host, const Site& site, const Survey& survey);

}  // namespace wayside::roads
