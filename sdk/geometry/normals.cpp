// Smooth normals. Each triangle counts by its angle at the vertex, so it does not matter how a face is divided.
#include <map>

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

/// A way that triangles face at one position, and what they add to a normal there.
struct Share {
  Vec3d facing, weighted;
};

/// Each corner is compared with each share. So where very many triangles meet, as at the tip of a cone, those that face
/// alike to about a degree make one share.
std::vector<Share> shares_of(std::span<const Corner> corners) {
  constexpr std::size_t most_kept_apart = 512;
  constexpr double steps_in_a_unit = 48;
  std::vector<Share> shares;
  std::map<std::array<long, 3>, std::size_t> alike;
  for (const Corner& corner : corners) {
    std::size_t place = shares.size();
    if (corners.size() > most_kept_apart) {
      const Vec3d steps = corner.facing * steps_in_a_unit;
      place =
          alike.try_emplace({std::lround(steps.x), std::lround(steps.y), std::lround(steps.z)}, place).first->second;
    }
    if (place == shares.size()) {
      shares.push_back({corner.facing, corner.facing * corner.angle});
    } else {
      shares[place].weighted = shares[place].weighted + corner.facing * corner.angle;
      shares[place].facing = unit(shares[place].weighted, corner.facing);
    }
  }
  return shares;
}

/// For the corners at one position.
void shade(MeshData& mesh, std::span<const Corner> corners, double least_cosine) {
  const std::vector<Share> shares = shares_of(corners);
  std::map<std::tuple<std::uint32_t, float, float, float>, std::uint32_t> vertices;  // By original and normal.
  for (const Corner& corner : corners) {
    if (corner.facing == Vec3d()) continue;
    Vec3d sum;
    for (const Share& share : shares) {
      if (dot(corner.facing, share.facing) >= least_cosine) sum = sum + share.weighted;
    }
    const Vec3f normal = to_float(length(sum) > 1e-9 ? unit(sum) : corner.facing);
    const std::uint32_t original = *corner.vertex;
    const auto [known, is_new] = vertices.try_emplace({original, normal.x, normal.y, normal.z}, original);
    if (is_new && mesh.normals[original] != Vec3f()) known->second = copy_vertex(mesh, original);
    *corner.vertex = known->second;
    mesh.normals[known->second] = normal;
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
