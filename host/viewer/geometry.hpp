// A mesh on the graphics card.
#pragma once

#include "textures.hpp"

namespace wayside::viewer {

/// A material, ready to draw with.
struct Look {
  Material material;
  const GpuTexture* day = nullptr;
  const GpuTexture* night = nullptr;
  const GpuTexture* light_map = nullptr;
  bool vertex_alpha = false;  ///< Some of the mesh's vertex colours are not solid.
};

struct Run : StreamRun {
  std::optional<std::uint32_t> centers;  ///< Where its triangles start in Geometry::centers, if it is fit for sorting.
};

struct Batch {
  Look look;
  std::vector<Run> runs;
};

class Geometry {
 public:
  /// The textures must outlive it.
  Geometry(const StreamMesh& mesh, GpuTextures& textures);

  void bind() const { glBindVertexArray(layout_.name()); }
  [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
  [[nodiscard]] std::span<const Vec3f> centers() const { return centers_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }

 private:
  gl::VertexArray layout_;
  gl::Buffer vertices_;
  gl::Buffer triangles_;
  std::vector<Batch> batches_;
  std::vector<Vec3f> centers_;
  Box bounds_;
};

}  // namespace wayside::viewer
