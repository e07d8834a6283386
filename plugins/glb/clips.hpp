// Curves as glTF animations, whose channels all last equally long.
#pragma once

#include "curves.hpp"
#include "document.hpp"

namespace glb {

/// How one property of a node changes.
struct Track {
  Property property = Property::translation;
  /// What an amount of 1 moves it by, the unit axis that it turns about, or 1 for each axis that it scales.
  wayside::Vec3d direction;
  Curve curve;
  bool steps = false;  ///< Each key holds until the next.

  [[nodiscard]] Pose pose(double amount) const;
};

/// Gives a sampler for each track. Those that loop share one animation if their periods fit into one, and otherwise
/// each period has its own.
std::vector<Sampler> add_clips(Document& document, std::string_view name, std::span<const Track* const> tracks);

}  // namespace glb
