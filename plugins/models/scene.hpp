// An assimp scene as the parts of one object. Each function throws wayside::Failure.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/object.hpp>

#include "format.hpp"

struct aiScene;

namespace models {

struct MaterialUse {
  unsigned index = 0;    ///< Among the scene's.
  bool tiles_u = false;  ///< Some texture coordinate leaves 0 to 1.
  bool tiles_v = false;
};

struct Geometry {
  wayside::MeshData mesh;
  std::vector<MaterialUse> materials;  ///< By the numbers that the mesh's surfaces use.
};

/// Every node's meshes, in their rest pose, moved into the scene's own space.
Geometry gather_meshes(wayside::v1::IHost& host, const aiScene& scene, const Format& format);

/// The materials that the geometry uses, with their textures registered. A missing texture is reported and left out.
std::vector<wayside::Material> convert_materials(wayside::v1::IHost& host, const wayside::Request& request,
                                                 const aiScene& scene, const Format& format, const Geometry& geometry);

/// glTF's colours are linear. Those of the other formats are sRGB already, like Wayside's.
inline wayside::Color to_color(float red, float green, float blue, float alpha, const Format& format) {
  const auto bounded = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; };
  const auto channel = [&](float value) {
    const double c = bounded(value);
    if (!format.is_gltf()) return static_cast<float>(c);
    return static_cast<float>(c <= 0.0031308 ? c * 12.92 : 1.055 * std::pow(c, 1 / 2.4) - 0.055);
  };
  return {channel(red), channel(green), channel(blue), bounded(alpha)};
}

}  // namespace models
