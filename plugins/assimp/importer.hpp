// assimp, with one file in memory as all that it can see.
#pragma once

#include <string>

#include <assimp/Importer.hpp>

namespace assimp_models {

/// A scene of triangles, which the importer owns. An importer serves once: a reader that gave up keeps parts of that
/// scene, and frees them twice if it is used again. Throws wayside::Failure.
const aiScene& import_scene(Assimp::Importer& importer, std::string file, std::string_view extension);

}  // namespace assimp_models
