// Turning faces with an animated texture into a part that has one state for each frame.
#pragma once

#include <map>

#include <wayside/animated_object.hpp>
#include <wayside/texture.hpp>

namespace animated_textures {

/// A material's textures that have several frames. At least one is set.
struct Flipbook {
  wayside::Texture day;
  wayside::Texture night;
};

/// By the material's number.
using Flipbooks = std::map<std::uint32_t, Flipbook>;

/// `object` stays the rest pose, and all states share its vertices.
wayside::Result<wayside::AnimatedObject> animate(wayside::Store& store, const wayside::Object& object,
                                                 const Flipbooks& flipbooks);

}  // namespace animated_textures
