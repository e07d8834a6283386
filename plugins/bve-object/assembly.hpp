// From the model to an Object: Wayside's space, triangles, registered textures and shared materials.
#pragma once

#include <wayside/object.hpp>

#include "model.hpp"
#include "problems.hpp"

namespace bve_object {

struct TextureRules {
  bool nearest_key = false;    ///< A colour key that a bitmap's palette lacks takes the nearest entry.
  bool stray_folders = false;  ///< A missing image is also looked for without a folder that some add-ons name wrongly.
};

Result<wayside::Object> assemble(IHost& host, const Model& model, TextureRules rules, Problems& problems);

}  // namespace bve_object
