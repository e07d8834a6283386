// Which format a source is in, and what that means for the scene that assimp gives.
#pragma once

#include <algorithm>
#include <array>
#include <string>

namespace models {

struct Format {
  std::string extension;  ///< In lower case. It picks assimp's importer.

  /// The same as in plugin.toml.
  static bool is_known(std::string_view name) {
    constexpr std::array known{"x", "gltf", "glb", "obj", "b3d", "fbx", "3ds", "ms3d", "stl"};
    return std::find(known.begin(), known.end(), name) != known.end();
  }

  [[nodiscard]] bool is_text() const { return extension == "obj" || extension == "gltf"; }
  [[nodiscard]] bool is_directx() const { return extension == "x"; }
  [[nodiscard]] bool is_gltf() const { return extension == "gltf" || extension == "glb"; }
};

}  // namespace models
