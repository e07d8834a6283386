// Findings about roads that were built, but not as their author would wish.
#pragma once

#include "footings.hpp"

namespace wayside::paving {

/// Ways that leave the terrain. If `fitted`, also those that are too steep, or in too deep a cutting or on too high a
/// bank.
void review_ways(const Network& network, const Site& site, bool fitted, Findings& findings);

/// Carriageways that lie on one another outside a junction.
void review_overlaps(v1::IHost& host, const Network& network, std::span<const Road> roads,
                     std::span<const Patch> corners, const Settings& settings, Findings& findings);

/// Returns whether there are no earthworks and the ground rises through a road.
bool review_burial(std::span<const Footing> footings, const Site& site, Findings& findings);

}  // namespace wayside::paving
