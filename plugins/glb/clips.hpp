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
  /// For one that shows and hides a state, the keys of all of its part's states. Each key then holds until the next.
  std::size_t state_keys = 0;

  [[nodiscard]] Pose pose(double amount) const;
};

struct TrackUse {
  const Track* track;
  std::string_view object;  ///< The name of what it belongs to.
};

/// Gives a sampler for each use. Many programs play only a file's first animation, so as many loops as fit share that.
/// The others get one for each length.
std::vector<Sampler> add_clips(Document& document, std::span<const TrackUse> uses);

}  // namespace glb
