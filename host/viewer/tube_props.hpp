// What the tube tool draws besides tubes.
#pragma once

#include <wayside/texture.hpp>

#include "subject.hpp"

namespace wayside::viewer {

/// A cube of 1 m around its origin, which shows in any light.
Object make_marker(Store& store, Color color);

/// A sheer sheet on the ground, with a picture that has a pixel for each sample.
Piece drape_picture(Store& store, const Heightfield& terrain, const Texture& picture);

}  // namespace wayside::viewer
