// Carries the profile from station to station, and stretches a skin over the rings.
#include <wayside/sdk/geometry.hpp>

#include "shape.hpp"

namespace wayside::tube {

Sweep carry(std::span<const Station> stations, const Profile& profile) {
  std::vector<Vec3d> points;
  std::vector<Vec3d> tangents;
  for (const Station& station : stations) {
    points.push_back(station.point);
    tangents.push_back(station.tangent);
  }
  const std::vector<Transform> frames = *sdk::frames_along(points, tangents);

  Sweep sweep{.corner_count = profile.corners.size()};
  sweep.rings.reserve(frames.size());
  sweep.corners.reserve(frames.size() * sweep.corner_count);
  double distance = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (i > 0) distance += length(points[i] - points[i - 1]);
    sweep.rings.push_back({points[i], -frames[i].z, frames[i].x, frames[i].y, distance, stations[i].turning});
    for (const Vec2d corner : profile.corners) sweep.corners.push_back(frames[i].point({corner.x, corner.y, 0}));
  }
  return sweep;
}

Result<Mesh> skin(Store& store, const Sweep& sweep, const Profile& profile, Vec3d origin) {
  std::vector<Transform> frames;
  frames.reserve(sweep.rings.size());
  for (const Ring& ring : sweep.rings) frames.push_back({ring.right, ring.up, -ring.tangent, ring.center});
  const double tile = 2 * profile.half_width;
  MeshData mesh = *sdk::sweep({profile.corners}, frames, {.origin = origin, .tile = {tile, tile}});

  // Straights and caps go first and turns after them, so that each material is one surface.
  const std::vector<Triangle> triangles = std::exchange(mesh.triangles, {});
  mesh.triangles.reserve(triangles.size());
  mesh.surfaces.clear();
  for (const bool turning : {false, true}) {
    for (std::size_t i = 0; i < triangles.size(); ++i) {
      // The caps come after the last span, and count as the last ring's.
      const std::size_t ring = std::min(i / (2 * sweep.corner_count), frames.size() - 1);
      if (sweep.rings[ring].turning == turning) mesh.add_triangle(triangles[i], turning ? 1 : 0);
    }
  }
  return make_mesh(store, mesh);
}

}  // namespace wayside::tube
