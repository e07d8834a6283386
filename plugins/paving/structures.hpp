// Bridges, tunnels and the walls before them.
#pragma once

#include "mesher.hpp"

namespace wayside::paving {

/// From the kerb to the middle of a tunnel's or a trough's wall, in metres. The ground is cut away up to there.
constexpr double to_mid_wall = 1.2;
/// From the surface to the middle of a tunnel's roof.
constexpr double to_mid_roof = tunnel_height - 0.2;

/// What runs along a patch off the ground: a deck and its parapet, a lining and its shell, or a wall.
void add_structure(Mesher& mesher, const Patch& patch, const Earthworks& earthworks);

/// What stands at places along part of a road: piers, abutments, portals and lamps.
void add_fixtures(Mesher& mesher, const Road& road, Stretch stretch, const Earthworks& earthworks);

}  // namespace wayside::paving
