#include "model.hpp"

#include <numbers>

namespace bve_object {
namespace {

Vec3d times(Vec3d a, Vec3d b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

void add_quad(Model& model, std::uint32_t base, const std::array<std::uint32_t, 4>& quad) {
  for (const std::uint32_t corner : quad) model.corners.push_back(base + corner);
  model.end_face(model.corners.size() - quad.size());
}

}  // namespace

void Model::end_builder() {
  if (builders.back().first_face < faces.size()) return;
  vertices.resize(builders.back().first_vertex);
  builders.pop_back();
}

void Model::start_builder() {
  end_builder();
  builders.push_back({static_cast<std::uint32_t>(vertices.size()), faces.size()});
}

void Model::add_cube(Vec3d half) {
  constexpr std::array<Vec3d, 8> signs{
      {{1, 1, -1}, {1, -1, -1}, {-1, -1, -1}, {-1, 1, -1}, {1, 1, 1}, {1, -1, 1}, {-1, -1, 1}, {-1, 1, 1}}};
  constexpr std::array<std::array<std::uint32_t, 4>, 6> quads{
      {{0, 1, 2, 3}, {0, 4, 5, 1}, {0, 3, 7, 4}, {6, 5, 4, 7}, {6, 7, 3, 2}, {6, 2, 1, 5}}};
  const auto base = static_cast<std::uint32_t>(vertices.size());
  for (const Vec3d& sign : signs) vertices.push_back({times(sign, half)});
  for (const auto& quad : quads) add_quad(*this, base, quad);
}

void Model::add_cylinder(std::uint32_t sides, double upper_radius, double lower_radius, double height) {
  const auto base = static_cast<std::uint32_t>(vertices.size());
  const double upper = std::abs(upper_radius);
  const double lower = std::abs(lower_radius);
  for (std::uint32_t i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    const double x = std::cos(angle);
    const double z = std::sin(angle);
    const Vec3f normal = to_float(unit(Vec3d{x * height, lower - upper, z * height}));
    vertices.push_back({{x * upper, height / 2, z * upper}, normal});
    vertices.push_back({{x * lower, -height / 2, z * lower}, normal});
    const std::uint32_t next = 2 * ((i + 1) % sides);
    add_quad(*this, base, {next, next + 1, 2 * i + 1, 2 * i});
  }
  if (sides < 3) return;
  if (lower_radius > 0) {
    for (std::uint32_t i = 0; i < sides; ++i) corners.push_back(base + 2 * i + 1);
    end_face(corners.size() - sides).flat = true;
  }
  if (upper_radius > 0) {
    for (std::uint32_t i = sides; i-- > 0;) corners.push_back(base + 2 * i);
    end_face(corners.size() - sides).flat = true;
  }
}

void Model::translate(Vec3d offset, bool all) {
  for (Vertex& vertex : vertices_in_scope(all)) vertex.position = vertex.position + offset;
}

void Model::transform(const wayside::Transform& linear, bool all) {
  for (Vertex& vertex : vertices_in_scope(all)) {
    vertex.position = linear.direction(vertex.position);
    if (vertex.normal != Vec3f()) vertex.normal = to_float(linear.normal(to_double(vertex.normal)));
  }
}

void Model::mirror(Vec3d positions, Vec3d normals, bool all) {
  for (Vertex& vertex : vertices_in_scope(all)) {
    vertex.position = times(vertex.position, positions);
    vertex.normal = to_float(times(to_double(vertex.normal), normals));
  }
}

void Model::reverse_faces(bool all) {
  for (const Face& face : faces_in_scope(all)) {
    const auto own = std::span(corners).subspan(face.first_corner, face.corner_count);
    std::reverse(own.begin(), own.end());
  }
}

}  // namespace bve_object
