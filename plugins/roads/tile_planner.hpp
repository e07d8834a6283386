// The generator `road-tiles`: survey the ground, lay out tiles, and align their roads.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/ihost.hpp>
#include <wayside/roads.hpp>

namespace wayside::roads {

/// Throws Failure if no road fits, or on cancellation.
Roads plan_tiles(v1::IHost& host, const Heightfield& terrain, const Parameters& parameters);

}  // namespace wayside::roads
