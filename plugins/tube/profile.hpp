// The tube's cross-section.
#pragma once

#include <wayside/mesh.hpp>

namespace wayside::tube {

/// In metres from the centre line: x to the right and y up, looking along the tube.
struct Profile {
  /// Each side has two vertices of its own in every ring, for its normals and its texture.
  struct Vertex {
    std::uint32_t corner = 0;
    Vec2d normal;
    float u = 0;
  };

  /// Throws Failure unless the points, in either order, outline an area without crossing.
  explicit Profile(std::vector<Vec2d> outline);

  std::vector<Vec2d> corners;  ///< Anticlockwise.
  std::vector<Vertex> vertices;
  std::vector<Triangle> cap;  ///< Of corners.
  double half_width = 0;      ///< The furthest that it reaches to either side.
  double half_height = 0;     ///< Likewise, up or down.
  double depth = 0;           ///< How far it reaches down.
  double radius = 0;          ///< The furthest that it reaches any way.
};

}  // namespace wayside::tube
