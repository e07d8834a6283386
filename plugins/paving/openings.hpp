// Cutting the ground's mesh away where a road passes through it.
#pragma once

#include <wayside/mesh.hpp>

#include "buckets.hpp"

namespace wayside::paving {

/// The space over a triangle that faces up, between two heights above it.
struct Opening {
  std::array<Vec3d, 3> corners;
  double bottom = 0;
  double top = 0;
};

class Openings {
 public:
  explicit Openings(std::vector<Opening> openings);

  [[nodiscard]] bool empty() const { return openings_.empty(); }
  /// Takes all that is within any opening out of a mesh about `origin`, which has normals and colours.
  void cut(MeshData& mesh, Vec3d origin) const;

 private:
  std::vector<Opening> openings_;
  Buckets buckets_{16};
};

}  // namespace wayside::paving
