// Carries the profile from station to station, and stretches a skin over the rings.
#include <wayside/sdk/geometry.hpp>

#include "shape.hpp"

namespace wayside::tube {

Sweep carry(std::span<const Station> stations, const Profile& profile) {
  std::vector<Vec3d> points(stations.size());
  std::vector<Vec3d> tangents(stations.size());
  for (std::size_t i = 0; i < stations.size(); ++i) {
    points[i] = stations[i].point;
    tangents[i] = stations[i].tangent;
  }
  const std::vector<Transform> frames = *sdk::frames_along(points, tangents);

  Sweep sweep{.corner_count = profile.corners.size()};
  sweep.rings.reserve(frames.size());
  sweep.corners.reserve(frames.size() * sweep.corner_count);
  double distance = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (i > 0) distance += length(points[i] - points[i - 1]);
    sweep.rings.push_back({points[i], -frames[i].z, frames[i].x, frames[i].y, distance, stations[i].turning});
    for (const Vec2d corner : profile.corners)
      sweep.corners.push_back(points[i] + frames[i].x * corner.x + frames[i].y * corner.y);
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
  const std::size_t in_span = 2 * sweep.corner_count;
  const auto spans = std::span(mesh.triangles).first((frames.size() - 1) * in_span);
  std::vector<Triangle> sorted(mesh.triangles.begin() + std::ssize(spans), mesh.triangles.end());
  sorted.reserve(mesh.triangles.size());
  mesh.surfaces.clear();
  std::uint32_t first = 0;
  for (const std::uint32_t material : {0U, 1U}) {
    for (std::size_t i = 0; i + 1 < frames.size(); ++i) {
      const auto own = spans.subspan(i * in_span, in_span);
      if (sweep.rings[i].turning == (material == 1)) sorted.insert(sorted.end(), own.begin(), own.end());
    }
    const auto end = static_cast<std::uint32_t>(sorted.size());
    if (end > first) mesh.surfaces.push_back({first, end - first, material});
    first = end;
  }
  mesh.triangles = std::move(sorted);
  return make_mesh(store, mesh);
}

}  // namespace wayside::tube
