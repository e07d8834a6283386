// A mesh as glTF wants it: a pool of vertices for each material, with no zero normals.
#pragma once

#include <wayside/mesh.hpp>

namespace glb {

/// Each optional array is empty or has one element for each position.
struct Primitive {
  std::uint32_t material = 0;  ///< Among those of the object.
  std::vector<wayside::Vec3f> positions;
  std::vector<wayside::Vec3f> normals;  ///< Empty if every triangle is flat, which is how glTF says that.
  std::vector<wayside::Vec2f> uvs;
  std::vector<wayside::Vec2f> light_uvs;
  std::vector<wayside::Color> colors;  ///< Linear.
  std::vector<std::uint32_t> indices;
};

/// One primitive for each material that has triangles, in order of material. Triangles keep their order.
std::vector<Primitive> split_by_material(const wayside::Mesh& mesh);

/// An sRGB colour as glTF's factors have it: linear, and from 0 to 1.
wayside::Color to_linear(const wayside::Color& color);

}  // namespace glb
