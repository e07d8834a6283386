// The ground after earthworks, meshed finely only where roads need it.
#pragma once

#include "earthworks.hpp"
#include "openings.hpp"

namespace wayside::paving {

/// The terrain with new heights, and with the placements of its refined mesh. All else that it holds is kept.
Heightfield build_ground(v1::IHost& host, const Earthworks& earthworks, const Openings& openings);

}  // namespace wayside::paving
