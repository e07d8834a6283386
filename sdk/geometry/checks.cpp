#include "checks.hpp"

#include <charconv>
#include <numbers>

namespace wayside::sdk::geometry {

void refuse(std::string message) { throw Failure({Status::invalid, std::move(message)}); }

std::string spelled(double number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.begin(), text.end(), number, std::chars_format::general, 10).ptr};
}

std::string spelled(Vec2d point) { return "(" + spelled(point.x) + ", " + spelled(point.y) + ")"; }

std::string spelled(Vec3d point) {
  return "(" + spelled(point.x) + ", " + spelled(point.y) + ", " + spelled(point.z) + ")";
}

void check_finite(double number, std::string_view name) {
  if (!std::isfinite(number)) refuse(std::string(name) + " must be a finite number, but is " + spelled(number));
}

void check_positive(double number, std::string_view name) {
  check_finite(number, name);
  if (number <= 0) refuse(std::string(name) + " must be above 0, but is " + spelled(number));
}

void check_origin(Vec3d origin) {
  if (!is_finite(origin)) refuse("the origin is not finite: " + spelled(origin));
}

void check_tile(Vec2d tile) {
  check_positive(tile.x, "the tile's width");
  check_positive(tile.y, "the tile's height");
}

void check_crease_angle(double angle) {
  if (!(angle >= 0 && angle <= std::numbers::pi + 1e-6)) {
    refuse("the crease angle must be from 0 to pi radians, but is " + spelled(angle));
  }
}

void check_line(std::span<const Vec3d> line) {
  if (line.size() < 2) refuse("a line needs at least 2 points, but has " + std::to_string(line.size()));
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (!is_finite(line[i])) refuse("point " + std::to_string(i) + " of the line is not finite: " + spelled(line[i]));
  }
}

void check_ground(const Heightfield& ground) {
  if (ground.heights().empty()) refuse("the ground has no samples");
}

void check_mesh(const MeshData& mesh) {
  const std::size_t count = mesh.positions.size();
  for (const std::size_t size : {mesh.normals.size(), mesh.uvs.size(), mesh.light_uvs.size(), mesh.colors.size()}) {
    if (size != 0 && size != count) {
      refuse("the mesh has " + std::to_string(count) + " positions, but another array of " + std::to_string(size));
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_finite(to_double(mesh.positions[i]))) refuse("vertex " + std::to_string(i) + " of the mesh is not finite");
  }
  for (const Triangle& triangle : mesh.triangles) {
    if (const std::uint32_t last = std::max({triangle[0], triangle[1], triangle[2]}); last >= count) {
      refuse("a triangle uses vertex " + std::to_string(last) + ", but the mesh has " + std::to_string(count));
    }
  }
  std::uint64_t covered = 0;
  for (const Surface& surface : surfaces_of(mesh)) {
    if (surface.first != covered) refuse("the mesh's surfaces do not follow one another");
    covered += surface.count;
  }
  if (covered != mesh.triangles.size()) refuse("the mesh's surfaces do not cover exactly its triangles");
}

std::vector<Surface> surfaces_of(const MeshData& mesh) {
  if (!mesh.surfaces.empty() || mesh.triangles.empty()) return mesh.surfaces;
  return {{0, static_cast<std::uint32_t>(mesh.triangles.size())}};
}

}  // namespace wayside::sdk::geometry
