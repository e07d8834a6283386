// Junctions, dead ends and sharp bends, as the corners between each road and the next on its right. A road too short
// to have a kerb of its own lies within a corner, so junctions that are close together become one.
#pragma once

#include "kerb_trace.hpp"

namespace wayside::paving {

struct Corner {
  /// The one that leads in, any that lie within it, and the one that leads out. They point into the roads.
  std::vector<Half> halves;
  Trace trace{};
  /// The halves enclose a piece of land too small to keep, and all of each lies within the corner.
  bool closed = false;

  /// The sections of the half `k` that lie within the corner, as that half numbers them.
  [[nodiscard]] Stretch within(std::size_t k) const;
};

/// `roads` must outlive the result.
std::vector<Corner> find_corners(v1::IHost& host, const std::vector<Road>& roads, const Settings& settings);

}  // namespace wayside::paving
