// Reading a roads layer into a network, and writing the paved one back.
#pragma once

#include "network.hpp"

namespace wayside::paving {

/// In the terrain's space. The layer's loose bridges become ways. Throws Failure for roads that cannot be built here.
Network read_layer(v1::IHost& host, const Roads& roads, const Site& site, bool keep_heights, Findings& findings);

struct Paved {
  std::vector<Vec2d> setbacks;  ///< For each way, from its start and from its end.
  std::vector<Placement> placements;
  std::vector<RoadFinding> findings;
};

/// If the graph is as it was given, all else that `given` holds is kept.
Roads write_layer(v1::IHost& host, const Roads& given, const Site& site, const Network& network, const Paved& paved);

}  // namespace wayside::paving
