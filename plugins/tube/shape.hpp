// From a route to a mesh. Each stage has a file: smoothing, turns, elevation, rings, clearance and crossings.
#pragma once

#include "profile.hpp"
#include "router.hpp"

namespace wayside::tube {

struct Style {
  Profile profile;
  double clearance = 0;    ///< From the tube's side to any obstacle, in metres.
  double ground_gap = 0;   ///< From its underside to the ground, in metres.
  double lead = 0;         ///< How far it runs straight out of an airlock, in metres.
  double turn_angle = 0;   ///< A corner that is sharper, in radians, is cut by a turn. At most 1.
  double turn_radius = 0;  ///< Of the centre line where there is room, in metres.
  double headroom = 0;     ///< From a road or track to its underside, in metres.
};

/// The corners of a centre line.
struct Line {
  std::vector<Vec3d> points;
  double straight_start = 0;  ///< How much of the first segment no turn may take, in metres.
  double straight_end = 0;
};

/// A place on the centre line that gets a ring.
struct Station {
  Vec3d point;
  Vec3d tangent;         ///< Zero at a corner that is not cut, which gets a mitre.
  bool turning = false;  ///< From here to the next station.
};

struct Ring {
  Vec3d center, tangent;
  Vec3d right, up;      ///< Stretched across a mitre.
  double distance = 0;  ///< Along the centre line.
  bool turning = false;
};

struct Sweep {
  std::vector<Ring> rings;
  std::size_t corner_count = 0;
  std::vector<Vec3d> corners;  ///< The profile's, ring after ring.

  /// Those of one ring and the next.
  [[nodiscard]] std::span<const Vec3d> span_corners(std::size_t ring) const {
    return std::span(corners).subspan(ring * corner_count, 2 * corner_count);
  }
  void raise(std::size_t ring, double by) {
    rings[ring].center.y += by;
    for (Vec3d& corner : std::span(corners).subspan(ring * corner_count, corner_count)) corner.y += by;
  }
};

/// Takes the staircases out of a route, and sets it at the tube's height over the ground.
Line smooth(const Route& route, const Router& router, const Style& style);

/// The line in plan: at height 0, and with only the corners that it has there.
Line level(const Line& line);

/// Cuts sharp corners with arcs, which keep to legal ground if there is a router to ask. Gives no stations for a line
/// with no length.
std::vector<Station> cut_corners(const Line& line, const Style& style, const Router* router);

/// Carries the profile along the stations.
Sweep carry(std::span<const Station> stations, const Profile& profile);

/// Raises rings until every triangle between them is at least `gap` above the ground. `pause` is called now and then,
/// and may throw.
void clear_ground(Sweep& sweep, const Grid& grid, double gap, const std::function<void()>& pause);

/// Where the tube turns so tightly that its inner side folds over.
void find_folds(const Sweep& sweep, const Profile& profile, std::vector<Vec3d>& places);
/// Where it comes back to itself.
void find_crossings(const Sweep& sweep, const Profile& profile, std::vector<Vec3d>& places);

/// A closed mesh around `origin`, with material 0 on straights and caps, and 1 on turns.
Result<Mesh> skin(Store& store, const Sweep& sweep, const Profile& profile, Vec3d origin);

}  // namespace wayside::tube
