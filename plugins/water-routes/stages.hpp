// The stages before and after the sweep. Each has a file of its own.
#pragma once

#include "network.hpp"

namespace wayside::water {

/// Adds the user's routes, each at the lowest level whose rules it keeps. Throws Failure for one that is no route.
void add_locked_routes(v1::IHost& host, Network& network, const Texts& locked);

/// Level 3: joins each continent that is still apart, the smallest first, by the water path with the fewest bends.
void add_detours(v1::IHost& host, Network& network);

/// The dashed strips, and the sea and the land, as the parameters ask.
std::vector<Placement> place_meshes(v1::IHost& host, const WaterRoutes& routes, const Parameters& parameters);

}  // namespace wayside::water
