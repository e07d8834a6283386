// Deforming a model so that its two sides follow two tracks.
#pragma once

#include <wayside/object.hpp>

#include "tracks.hpp"

namespace bve5 {

struct Gap {
  const Track& first;
  const Track& second;
  double distance = 0;
  bool level = false;  ///< The second track counts as being at the height of the first.
};

/// The model's vertices, each beside its track at the gap's distance plus its own z. They are given in `frame`, which
/// must be level and is in BVE's space.
///
/// A model is made for a first track at x = 0, with the same margin on both sides. It therefore expects the second at
/// its lowest x plus its highest. Each vertex keeps its offset from the nearer of the two.
std::vector<Vec3f> fit_between(const Mesh& mesh, const Alignment& alignment, const Gap& gap, const Transform& frame);

}  // namespace bve5
