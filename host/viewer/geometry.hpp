// Meshes on the graphics card: any number of objects in one pair of buffers, grouped by how they look.
#pragma once

#include <wayside/scene.hpp>

#include "textures.hpp"

namespace wayside::viewer {

/// A material, ready to draw with.
struct Look {
  Material material;
  SharedTexture day;
  SharedTexture night;
  SharedTexture light_map;
  Shading shading = Shading::smooth;
  bool vertex_alpha = false;  ///< Some of the mesh's vertex colours are not solid.
};

/// The triangles that one object has in a batch.
struct Run {
  ObjectId object = 0;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  Vec3f center;
  float radius = 0;
  std::optional<std::uint32_t> centers;  ///< Where its triangles start in Geometry::centers, if it is fit for sorting.
};

struct Batch {
  Look look;
  std::vector<Run> runs;
};

struct Piece {
  Object object;
  Transform transform;  ///< Into the geometry's space.
  ObjectId id = 0;
};

class Geometry {
 public:
  Geometry(std::span<const Piece> pieces, TextureStore& textures);

  void bind() const { glBindVertexArray(layout_.name()); }
  [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
  [[nodiscard]] std::span<const Vec3f> centers() const { return centers_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  /// On the graphics card.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  gl::VertexArray layout_;
  gl::Buffer vertices_;
  gl::Buffer triangles_;
  std::vector<Batch> batches_;
  std::vector<Vec3f> centers_;
  Box bounds_;
  std::size_t bytes_ = 0;
};

}  // namespace wayside::viewer
