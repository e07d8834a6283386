// The tubes layer, with what a later step or an editor needs to lay more tubes like its own.
#pragma once

#include "site.hpp"

namespace wayside::tube {

/// An element of the layer's `buildings`.
struct BuildingRecord {
  using Scalar = double;
  Vec3d middle;  ///< Its height means nothing.
  Vec2d size;
  double facing = 0;
};

Result<Tubes> make_layer(Store& store, std::span<const Tube> tubes, const Site& site, const Parameters& parameters);

}  // namespace wayside::tube
