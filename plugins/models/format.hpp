// Which format a source is in, and what that means for the scene that assimp gives.
#pragma once

#include <string>

namespace models {

struct Format {
  std::string extension;  ///< In lower case. It picks assimp's importer.

  [[nodiscard]] bool is_directx() const { return extension == "x"; }
  [[nodiscard]] bool is_gltf() const { return extension == "gltf" || extension == "glb"; }
};

}  // namespace models
