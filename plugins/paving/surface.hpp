// The meshes of all the roads, in blocks that can be culled.
#pragma once

#include "mesher.hpp"

namespace wayside::paving {

struct RoadMeshes {
  std::vector<Placement> placements;
  std::vector<Opening> openings;  ///< What the ground's mesh must leave free.
};

/// With `trenches`, the ground is also cut away over every road that is not in a tunnel.
RoadMeshes mesh_roads(v1::IHost& host, const std::vector<Road>& roads, std::span<const Patch> corners,
                      const Earthworks& earthworks, std::span<const Content> materials, bool trenches);

}  // namespace wayside::paving
