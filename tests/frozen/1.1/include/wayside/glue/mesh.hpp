// The longer functions of mesh.hpp. Not part of the API.
#pragma once

#include <wayside/glue/linkage.hpp>
#include <wayside/mesh.hpp>

namespace wayside {

WAYSIDE_GLUE Box Mesh::bounds() const {
  const auto points = positions();
  Box box;
  for (const Triangle& triangle : triangles()) {
    for (const std::uint32_t corner : triangle) box.add(to_double(points[corner]));
  }
  return box;
}

WAYSIDE_GLUE Result<Mesh> make_mesh(Store& store, const MeshData& data) {
  const Surface whole{0, static_cast<std::uint32_t>(data.triangles.size())};
  const bool implied = data.surfaces.empty() && !data.triangles.empty();
  std::array arrays{draft_array<Color>("colors", data.colors),
                    draft_array<Vec2f>("light_uvs", data.light_uvs),
                    draft_array<Vec3f>("normals", data.normals),
                    draft_array<Vec3f>("positions", data.positions),
                    draft_array<Surface>("surfaces", implied ? std::span(&whole, 1) : std::span(data.surfaces)),
                    draft_array<Triangle>("triangles", data.triangles),
                    draft_array<Vec2f>("uvs", data.uvs)};
  auto sealed = seal(store, Mesh::type_name,
                     {arrays.begin(), std::remove_if(arrays.begin(), arrays.end(),
                                                     [](const wayside_array& array) { return array.count == 0; })});
  if (!sealed) return sealed.error();
  return Mesh(*std::move(sealed));
}

WAYSIDE_GLUE Result<Mesh> with_positions(Store& store, const Mesh& base, std::span<const Vec3f> positions) {
  return Builder(store, base).copy("positions", positions).seal<Mesh>();
}

}  // namespace wayside
