// What the ground must make room for: a pad under each piece of the driving surface.
#pragma once

#include "patches.hpp"

namespace wayside::paving {

struct Footing : Pad {
  Bed bed = Bed::ground;
  double bank = 0;  ///< How wide the banks around it may be.
};

/// Puts roads between walls where the ground is left above them: for `approach` metres before each tunnel, so that the
/// hill closes over its portal, and without earthworks wherever they are buried.
void add_troughs(std::vector<Road>& roads, const Site& site, double approach);

std::vector<Footing> find_footings(std::span<const Road> roads, std::span<const Patch> corners,
                                   const Settings& settings);

}  // namespace wayside::paving
