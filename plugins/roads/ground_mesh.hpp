// The ground after earthworks, meshed finely only where roads need it.
#pragma once

#include "earthworks.hpp"
#include "survey.hpp"

namespace wayside::roads {

/// A heightfield on the natural ground's grid, which holds the placements of its refined mesh. `pads` are by tile.
Heightfield build_ground(v1::IHost& host, const Earthworks& earthworks, const TileGrid& tiles,
                         std::span<const std::vector<Pad>> pads);

}  // namespace wayside::roads
