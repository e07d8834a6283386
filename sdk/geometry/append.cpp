// Joins meshes.
#include "checks.hpp"

namespace wayside::sdk {

void append(MeshData& mesh, const MeshData& part, std::uint32_t material, const Transform& transform) {
  const std::size_t first = mesh.positions.size();
  const auto join = [&](auto& array, const auto& more, const auto& neutral) {
    if (array.empty() && more.empty()) return;
    array.resize(first, neutral);
    array.insert(array.end(), more.begin(), more.end());
    array.resize(first + part.positions.size(), neutral);
  };
  for (const Vec3f position : part.positions) mesh.positions.push_back(to_float(transform.point(to_double(position))));
  join(mesh.normals, part.normals, Vec3f());
  join(mesh.uvs, part.uvs, Vec2f());
  join(mesh.light_uvs, part.light_uvs, Vec2f());
  join(mesh.colors, part.colors, Color{1, 1, 1});
  for (std::size_t i = first; i < mesh.normals.size(); ++i) {
    mesh.normals[i] = to_float(transform.normal(to_double(mesh.normals[i])));
  }

  if (mesh.surfaces.empty()) mesh.surfaces = geometry::surfaces_of(mesh);
  const auto base = static_cast<std::uint32_t>(first);
  const bool mirrors = transform.mirrors();
  for (const Surface& surface : geometry::surfaces_of(part)) {
    for (std::size_t i = 0; i < surface.count; ++i) {
      const auto [a, b, c] = part.triangles.at(surface.first + i);
      mesh.add_triangle({base + a, base + (mirrors ? c : b), base + (mirrors ? b : c)}, material + surface.material,
                        surface.shading);
    }
  }
}

}  // namespace wayside::sdk
