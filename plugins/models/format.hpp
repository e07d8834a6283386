// The formats that are read, and what each means for the scene that assimp gives.
#pragma once

#include "screening.hpp"

namespace models {

struct Format {
  std::string_view extension;  ///< In lower case. It picks assimp's importer.
  Screened (*screen)(wayside::v1::IHost&, const wayside::Request&);

  /// Those of plugin.toml.
  static std::optional<Format> named(std::string_view name) {
    for (const Format& format : {Format{"x", screen_x},
                                 {"gltf", screen_gltf},
                                 {"glb", screen_glb},
                                 {"obj", screen_obj},
                                 {"b3d", screen_b3d},
                                 {"fbx", screen_fbx},
                                 {"3ds", screen_3ds},
                                 {"ms3d", screen_ms3d},
                                 {"stl", screen_stl}}) {
      if (format.extension == name) return format;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_directx() const { return extension == "x"; }
  [[nodiscard]] bool is_gltf() const { return extension == "gltf" || extension == "glb"; }
};

}  // namespace models
