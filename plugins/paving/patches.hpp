// The driving surface, as patches of triangles. Patches that meet have the very same points there.
#pragma once

#include <wayside/mesh.hpp>

#include "corners.hpp"

namespace wayside::paving {

struct SurfacePoint {
  Vec3d at;
  Vec2d slope;
  double share = 0;  ///< 0 at the crown, and 1 at the kerb.
  Vec2d uv{};
};

struct Patch {
  Bed bed = Bed::ground;
  std::vector<SurfacePoint> points{};
  std::vector<Triangle> triangles{};
  std::vector<KerbPoint> kerb{};   ///< With the patch on its left.
  std::uint32_t way = 0;           ///< One that a corner lies on, for messages.
  std::vector<KerbPoint> posts{};  ///< Where a parapet ends within a corner.
};

/// The patches of all corners. It gives the roads their last sections, and says where they are `kerbed`.
std::vector<Patch> patch_corners(v1::IHost& host, std::vector<Road>& roads, const Settings& settings);

/// The patches of the kerbed halves of part of a road.
std::vector<Patch> patch_road(const std::vector<Road>& roads, std::uint32_t road, Stretch stretch,
                              const Settings& settings);

}  // namespace wayside::paving
