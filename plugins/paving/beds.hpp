// What the junctions rest on, where a bridge or a tunnel ends within one.
#pragma once

#include "patches.hpp"

namespace wayside::paving {

/// A portal cannot stand in a junction, so each becomes all tunnel or none, by what most of it is. A corner that is
/// partly on a bridge is divided. `patches` has one for each corner, and those with no triangles are left out.
std::vector<Patch> settle_beds(std::span<const Corner> corners, std::vector<Patch> patches, std::vector<Road>& roads);

}  // namespace wayside::paving
