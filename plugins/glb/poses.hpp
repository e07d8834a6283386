// Any affine transform as glTF nodes, which may only scale, then turn, then move.
#pragma once

#include <array>
#include <optional>

#include <wayside/math.hpp>

namespace glb {

/// x, y, z, w, at length 1.
using Quaternion = std::array<double, 4>;
inline constexpr Quaternion no_turn{0, 0, 0, 1};

struct Pose {
  wayside::Vec3d translation;
  Quaternion rotation = no_turn;
  wayside::Vec3d scale{1, 1, 1};  ///< A mirror image has a negative x.
  /// A shear is a turn before the scaling too, and that takes a child node.
  std::optional<Quaternion> inner_rotation;
};

Pose to_pose(const wayside::Transform& transform);

/// Nothing for a transform that flattens space, or nearly does.
std::optional<wayside::Transform> inverse(const wayside::Transform& transform);

}  // namespace glb
