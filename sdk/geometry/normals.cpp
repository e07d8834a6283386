// Smooth normals. Each triangle counts by its angle at the vertex, so it does not matter how a face is divided.
#include "checks.hpp"

namespace wayside::sdk::geometry {
namespace {

struct Corner {
  Vec3f at;
  std::uint32_t* vertex;  // In its triangle.
  Vec3d facing;           // Zero if the triangle has no area.
  double angle;
};

/// Those at one position are together.
std::vector<Corner> corners_of(MeshData& mesh) {
  std::vector<Corner> corners;
  corners.reserve(3 * mesh.triangles.size());
  for (Triangle& triangle : mesh.triangles) {
    const auto point = [&](std::size_t i) { return to_double(mesh.positions[triangle[i % 3]]); };
    const Vec3d area = cross(point(1) - point(0), point(2) - point(0));
    for (std::size_t i = 0; i < 3; ++i) {
      const double angle = std::atan2(length(area), dot(point(i + 1) - point(i), point(i + 2) - point(i)));
      corners.push_back({mesh.positions[triangle[i]], &triangle[i], unit(area), angle});
    }
  }
  std::stable_sort(corners.begin(), corners.end(), [](const Corner& a, const Corner& b) {
    return std::tie(a.at.x, a.at.y, a.at.z) < std::tie(b.at.x, b.at.y, b.at.z);
  });
  return corners;
}

std::uint32_t copy_vertex(MeshData& mesh, std::uint32_t vertex) {
  const auto copy = [&](auto&... arrays) { ((arrays.empty() ? void() : arrays.push_back(arrays[vertex])), ...); };
  copy(mesh.positions, mesh.normals, mesh.uvs, mesh.light_uvs, mesh.colors);
  return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

/// For the corners at one position.
void shade(MeshData& mesh, std::span<const Corner> corners, double least_cosine) {
  struct Use {
    std::uint32_t original, vertex;
  };
  std::vector<Use> uses;
  for (const Corner& corner : corners) {
    if (corner.facing == Vec3d()) continue;
    Vec3d sum;
    for (const Corner& other : corners) {
      if (dot(corner.facing, other.facing) >= least_cosine) sum = sum + other.facing * other.angle;
    }
    const Vec3f normal = to_float(length(sum) > 1e-9 ? unit(sum) : corner.facing);
    const std::uint32_t original = *corner.vertex;
    const auto known = std::find_if(uses.begin(), uses.end(), [&](const Use& use) {
      return use.original == original && mesh.normals[use.vertex] == normal;
    });
    if (known != uses.end()) {
      *corner.vertex = known->vertex;
      continue;
    }
    if (mesh.normals[original] != Vec3f()) *corner.vertex = copy_vertex(mesh, original);
    mesh.normals[*corner.vertex] = normal;
    uses.push_back({original, *corner.vertex});
  }
}

}  // namespace
}  // namespace wayside::sdk::geometry

namespace wayside::sdk {

Result<MeshData> smooth_normals(MeshData mesh, double crease_angle) try {
  geometry::check_crease_angle(crease_angle);
  geometry::check_mesh(mesh);
  mesh.normals.assign(mesh.positions.size(), {});
  for (Surface& surface : mesh.surfaces) surface.shading = Shading::smooth;
  const std::vector<geometry::Corner> corners = geometry::corners_of(mesh);
  for (auto first = corners.begin(); first != corners.end();) {
    const auto end = std::find_if(first, corners.end(), [&](const auto& corner) { return corner.at != first->at; });
    geometry::shade(mesh, {first, end}, std::cos(crease_angle) - 1e-9);
    first = end;
  }
  return mesh;
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside::sdk
