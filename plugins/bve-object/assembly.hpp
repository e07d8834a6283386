// From the model to an Object: Wayside's space, triangles, registered textures and shared materials.
#pragma once

#include <wayside/object.hpp>

#include "model.hpp"
#include "problems.hpp"

namespace bve_object {

/// With `nearest_key`, a colour key that a palette lacks takes the nearest entry.
Result<wayside::Object> assemble(IHost& host, const Model& model, bool nearest_key, Problems& problems);

}  // namespace bve_object
