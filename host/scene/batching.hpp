// Merging objects into one mesh, grouped by how they look.
#pragma once

#include <wayside/stream.hpp>

namespace wayside::streaming {

/// An object, with its materials read.
struct Shape {
  /// The looks' textures are left unset.
  explicit Shape(Object source);

  Object object;
  std::vector<StreamBatch> looks;  ///< By material, with no runs.
  std::uint64_t vertices = 0;
  std::uint64_t triangles = 0;
};

struct Piece {
  const Shape* shape = nullptr;
  Transform transform;  ///< Into the mesh's space.
  ObjectId id = 0;
};

/// Batches keep the order in which their looks first appear. Once cancelled, it leaves out the rest.
StreamMesh merge(std::span<const Piece> pieces, const std::stop_token& cancel);

constexpr std::uint64_t mesh_bytes(std::uint64_t vertices, std::uint64_t triangles) {
  return vertices * sizeof(StreamVertex) + triangles * sizeof(Triangle);
}

}  // namespace wayside::streaming
