// Measuring a mesh, by means that share nothing with the library.
#pragma once

#include <map>
#include <numbers>

#include <gmock/gmock.h>

#include <wayside/sdk/geometry.hpp>

namespace wayside::testing {

using Line = std::vector<Vec3d>;
using ::testing::HasSubstr;
constexpr double pi = std::numbers::pi;
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

inline Vec3d corner(const MeshData& mesh, const Triangle& triangle, std::size_t i) {
  return to_double(mesh.positions.at(triangle[i % 3]));
}

/// Out of its front, and as long as its area.
inline Vec3d facing(const MeshData& mesh, const Triangle& triangle) {
  const Vec3d first = corner(mesh, triangle, 0);
  return cross(corner(mesh, triangle, 1) - first, corner(mesh, triangle, 2) - first) / 2.0;
}

inline double area(const MeshData& mesh) {
  double sum = 0;
  for (const Triangle& triangle : mesh.triangles) sum += length(facing(mesh, triangle));
  return sum;
}

/// What faces down counts against it.
inline double area_from_above(const MeshData& mesh) {
  double sum = 0;
  for (const Triangle& triangle : mesh.triangles) sum += facing(mesh, triangle).y;
  return sum;
}

/// NaN unless each edge is run as often one way as the other. Negative if the mesh is inside out.
inline double volume(const MeshData& mesh) {
  std::map<std::array<double, 6>, int> edges;
  double sum = 0;
  for (const Triangle& triangle : mesh.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3d a = corner(mesh, triangle, i);
      const Vec3d b = corner(mesh, triangle, i + 1);
      ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
      --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
    }
    sum += dot(corner(mesh, triangle, 0), facing(mesh, triangle)) / 3;
  }
  return std::all_of(edges.begin(), edges.end(), [](const auto& edge) { return edge.second == 0; }) ? sum : nan;
}

/// Whether each vertex has the normal of its triangles.
inline bool is_faceted(const MeshData& mesh) {
  return std::all_of(mesh.triangles.begin(), mesh.triangles.end(), [&](const Triangle& triangle) {
    return std::all_of(triangle.begin(), triangle.end(), [&](std::uint32_t vertex) {
      return length(to_double(mesh.normals.at(vertex)) - unit(facing(mesh, triangle))) < 1e-4;
    });
  });
}

/// In tiles, with what is mirrored counting against it.
inline double texture_area(const MeshData& mesh) {
  double sum = 0;
  for (const auto& [a, b, c] : mesh.triangles) sum -= cross(mesh.uvs[b] - mesh.uvs[a], mesh.uvs[c] - mesh.uvs[a]) / 2;
  return sum;
}

inline Box bounds(const MeshData& mesh) {
  Box box;
  for (const Vec3f position : mesh.positions) box.add(to_double(position));
  return box;
}

template <class T>
std::string refusal(const Result<T>& result) {
  return result.status() == Status::invalid ? result.error().message : "not refused";
}

}  // namespace wayside::testing
