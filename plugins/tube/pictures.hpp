// What the plugin paints: the tube's own textures, and the map of networks.
#pragma once

#include <wayside/texture.hpp>

#include "router.hpp"

namespace wayside::tube {

/// Pale panels with a window, one for each width of tube.
Texture plain_texture(Store& store);
/// Dark pleats across the tube.
Texture accordion_texture(Store& store);

/// A pixel for each sample: black for no-data, grey where there is no step, and otherwise its network's colour. The
/// network of `reached` is clear.
Result<Texture> network_picture(Store& store, Router& router, std::optional<Spot> reached = {});

}  // namespace wayside::tube
