// The stages before and after the sweep. Each has a file of its own.
#pragma once

#include <wayside/mesh.hpp>

#include "network.hpp"

namespace wayside::water {

/// Adds the user's routes, each at the lowest level whose rules it keeps. Throws Failure for one that is no route.
void add_locked_routes(v1::IHost& host, Network& network, const Texts& locked, std::int32_t clearance);

/// Level 3: joins each continent that is still apart, the smallest first, by the water path with the fewest bends.
void add_detours(v1::IHost& host, Network& network);

/// The positions and triangles of one sheet over the whole map, in the space of its origin, at one height over water
/// and another under land.
MeshData sea_surface(v1::IHost& host, const TerritoryMap& map, double over_water, double under_land);

/// The dashed strips, and the sea and the land, as the parameters ask.
std::vector<Placement> place_meshes(v1::IHost& host, const WaterRoutes& routes, const Parameters& parameters);

}  // namespace wayside::water
