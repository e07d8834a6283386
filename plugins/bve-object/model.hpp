// What the commands build up, still in openBVE's space, and the geometry that they do to it.
#pragma once

#include <wayside/material.hpp>

namespace bve_object {

using wayside::Vec2f;
using wayside::Vec3d;
using wayside::Vec3f;

using Rgb = std::array<std::uint8_t, 3>;
using Rgba = std::array<std::uint8_t, 4>;

struct Vertex {
  Vec3d position;
  Vec3f normal;  ///< Zero for the face's own.
  Vec2f uv;
  Vec2f light_uv;
};

/// What may differ between the faces of one builder.
struct Paint {
  Rgba color{255, 255, 255, 255};
  Rgb emissive{};
  bool two_sided = false;
  friend auto operator<=>(const Paint&, const Paint&) = default;
};

struct Face {
  std::size_t first_corner = 0;
  std::uint32_t corner_count = 0;
  bool flat = false;  ///< It ignores its vertices' normals.
  Paint paint;
};

/// An image as a line names it.
struct ImageUse {
  std::string name;
  std::uint32_t line = 0;
};

/// One builder's share of the model, and what covers all its faces.
struct MeshBuilder {
  static constexpr std::uint32_t no_image = UINT32_MAX;

  std::uint32_t first_vertex = 0;
  std::size_t first_face = 0;
  std::uint32_t day = no_image;  ///< Among Model::images, as are the next two.
  std::uint32_t night = no_image;
  std::uint32_t light_map = no_image;
  std::optional<Rgb> color_key;
  std::optional<std::array<wayside::Wrap, 2>> wrap;
  wayside::Blend blend = wayside::Blend::normal;
  wayside::Glow glow;
  bool cross_fade = false;
};

/// The last builder is the current one. With `all`, an operation also reaches the earlier ones.
struct Model {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> corners;  ///< Vertex numbers, counted through the whole file.
  std::vector<Face> faces;
  std::vector<MeshBuilder> builders{1};
  std::vector<ImageUse> images;  ///< Every one that is named, used or not.

  [[nodiscard]] std::uint32_t builder_vertex_count() const {
    return static_cast<std::uint32_t>(vertices.size()) - builders.back().first_vertex;
  }
  std::span<Vertex> vertices_in_scope(bool all) {
    return std::span(vertices).subspan(all ? 0 : builders.back().first_vertex);
  }
  std::span<Face> faces_in_scope(bool all) { return std::span(faces).subspan(all ? 0 : builders.back().first_face); }
  [[nodiscard]] std::size_t corners_in_scope(bool all) const {
    const std::size_t first = all ? 0 : builders.back().first_face;
    return first < faces.size() ? corners.size() - faces[first].first_corner : 0;
  }

  /// A builder without faces is dropped with its vertices.
  void end_builder();
  void start_builder();

  /// Makes a face of the corners from `first_corner` on.
  Face& end_face(std::size_t first_corner) {
    Face& face = faces.emplace_back();
    face.first_corner = first_corner;
    face.corner_count = static_cast<std::uint32_t>(corners.size() - first_corner);
    return face;
  }
  void add_cube(Vec3d half);
  /// A radius that is not above 0 leaves its end open.
  void add_cylinder(std::uint32_t sides, double upper_radius, double lower_radius, double height);

  void translate(Vec3d offset, bool all);
  void transform(const wayside::Transform& linear, bool all);
  /// Multiplies by signs, each 1 or -1.
  void mirror(Vec3d positions, Vec3d normals, bool all);
  void reverse_faces(bool all);
};

}  // namespace bve_object
