// Gathering the mesh of one block of roads.
#pragma once

#include "earthworks.hpp"
#include "materials.hpp"
#include "openings.hpp"

namespace wayside::paving {

/// Points are in the world's space, and are snapped. Structures are shaded flat, and need no normals.
class Mesher {
 public:
  explicit Mesher(Vec2d origin) : origin_(snapped(origin)) {}

  std::uint32_t add_vertex(Vec3d at, Vec3d normal = {}, Vec2d uv = {});
  void add_triangle(Finish finish, const Triangle& triangle) {
    triangles_[static_cast<std::size_t>(finish)].push_back(triangle);
  }
  /// A convex face, whose corners run anticlockwise seen from its front.
  void add_face(Finish finish, std::initializer_list<Vec3d> corners);
  /// A solid between two faces, whose corners run anticlockwise seen from above.
  void add_block(Finish finish, const std::array<Vec3d, 4>& bottom, const std::array<Vec3d, 4>& top);
  /// Joins a row of `count` vertices from `ahead` to the row before it. A row faces up where it runs to the right.
  void join_rows(Finish finish, std::uint32_t ahead, std::uint32_t count);

  /// It has no reference if there are no triangles.
  Placement place(v1::IHost& host, std::span<const Content> materials);

 private:
  Vec2d origin_;
  MeshData mesh_;
  std::array<std::vector<Triangle>, finishes> triangles_;
};

}  // namespace wayside::paving
