// The order in which triangles are drawn.
#pragma once

#include "frame.hpp"
#include "stage.hpp"

namespace wayside::viewer {

/// Triangles that follow one another in a geometry and share a look.
struct Stroke {
  const Drawing* drawing = nullptr;
  const Look* look = nullptr;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  double rank = 0;  ///< Lower ones are drawn first.
};

/// Drawn in this order. The first three write depth, and the last two blend.
struct Passes {
  std::vector<Stroke> solid;
  std::vector<Stroke> cut_out;
  std::vector<Stroke> cores;    ///< The solid texels of translucent textures, which then hide one another exactly.
  std::vector<Stroke> decals;   ///< By draw order.
  std::vector<Stroke> blended;  ///< From far to near.
  std::size_t triangles = 0;

  /// Replaces the strokes. A surface whose texture is still loading is left out.
  void arrange(const DrawList& list, const Frame& frame);
};

}  // namespace wayside::viewer
