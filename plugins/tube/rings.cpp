// Carries the profile from station to station, and stretches a skin over the rings.
#include "shape.hpp"

namespace wayside::tube {
namespace {

constexpr Vec3d vertical{0, 1, 0};

/// To the right of the first stretch that is not vertical.
Vec3d first_right(std::span<const Station> stations) {
  const auto leans = [](const Station& station) { return std::abs(station.tangent.y) < 1 - 1e-9; };
  const auto leaning = std::find_if(stations.begin(), stations.end(), leans);
  return leaning == stations.end() ? Vec3d{1, 0, 0} : unit(cross(leaning->tangent, vertical));
}

/// The least rotation between two tangents never twists, but it would tip the floor a little at each turn on a slope.
/// So the floor is levelled, unless that would itself be a twist, as it is near and after a vertical run.
Vec3d carried(Vec3d right, Vec3d from, Vec3d to) {
  constexpr double steepest = 0.9;   // The sine of 64 degrees.
  constexpr double most_roll = 0.9;  // The cosine of 26 degrees.
  right = right - (from + to) * (dot(right, to) / (1 + dot(from, to)));
  if (std::abs(to.y) < steepest) {
    const Vec3d level = unit(cross(to, vertical));
    if (dot(level, right) > most_roll) return level;
  }
  return unit(right - to * dot(right, to));
}

}  // namespace

Sweep carry(std::span<const Station> stations, const Profile& profile) {
  Sweep sweep{.corner_count = profile.corners.size()};
  sweep.rings.reserve(stations.size());
  sweep.corners.reserve(stations.size() * sweep.corner_count);
  Ring ring{stations.front().point, stations.front().tangent, first_right(stations)};
  for (const Station& station : stations) {
    const Vec3d right = carried(ring.right, ring.tangent, station.tangent);
    ring = {station.point,
            station.tangent,
            right,
            cross(right, station.tangent),
            ring.distance + length(station.point - ring.center),
            station.turning};
    sweep.rings.push_back(ring);
    const auto widened = [&](Vec3d axis) { return axis + station.bend * (dot(axis, station.bend) * station.mitre); };
    const Vec3d x = widened(ring.right);
    const Vec3d y = widened(ring.up);
    for (const Vec2d corner : profile.corners) sweep.corners.push_back(ring.center + x * corner.x + y * corner.y);
  }
  return sweep;
}

Result<Mesh> skin(Store& store, const Sweep& sweep, const Profile& profile, Vec3d origin) {
  const auto corners = static_cast<std::uint32_t>(sweep.corner_count);
  const auto rings = static_cast<std::uint32_t>(sweep.rings.size());
  const std::uint32_t around = 2 * corners;
  const std::size_t vertex_count = std::size_t{rings + 1} * around;
  Builder builder(store, Mesh::type_name);
  Vec3f* position = builder.allocate<Vec3f>("positions", vertex_count).data();
  Vec3f* normal = builder.allocate<Vec3f>("normals", vertex_count).data();
  Vec2f* uv = builder.allocate<Vec2f>("uvs", vertex_count).data();
  const auto triangles =
      builder.allocate<Triangle>("triangles", std::size_t{rings - 1} * around + 2 * profile.cap.size());
  const double tile = 2 * profile.half_width;

  const auto corner_at = [&](std::size_t ring, std::uint32_t corner) {
    return to_float(sweep.corners[ring * corners + corner] - origin);
  };
  for (std::uint32_t i = 0; i < rings; ++i) {
    const Ring& ring = sweep.rings[i];
    const auto v = static_cast<float>(ring.distance / tile);
    for (const Profile::Vertex& vertex : profile.vertices) {
      *position++ = corner_at(i, vertex.corner);
      *normal++ = to_float(ring.right * vertex.normal.x + ring.up * vertex.normal.y);
      *uv++ = {vertex.u, v};
    }
  }
  for (const std::uint32_t i : {0U, rings - 1}) {
    for (std::uint32_t corner = 0; corner < corners; ++corner) {
      const Vec2d flat = profile.corners[corner] / tile;
      *position++ = corner_at(i, corner);
      *normal++ = to_float(sweep.rings[i].tangent * (i == 0 ? -1.0 : 1.0));
      *uv++ = {static_cast<float>(0.5 + flat.x), static_cast<float>(0.5 - flat.y)};
    }
  }

  // Straights fill the triangles from the front and turns from the back, so each material is one surface.
  std::uint32_t plain = 0;
  auto turns = static_cast<std::uint32_t>(triangles.size());
  const std::uint32_t start = rings * around;
  const std::uint32_t end = start + corners;
  for (const auto& [a, b, c] : profile.cap) {
    triangles[plain++] = {start + a, start + b, start + c};
    triangles[plain++] = {end + a, end + c, end + b};
  }
  for (std::uint32_t i = 0; i + 1 < rings; ++i) {
    Triangle* next = &triangles[sweep.rings[i].turning ? turns -= around : std::exchange(plain, plain + around)];
    for (std::uint32_t near = i * around; near < (i + 1) * around; near += 2) {
      *next++ = {near, near + around, near + 1};
      *next++ = {near + 1, near + around, near + around + 1};
    }
  }
  const std::array surfaces{Surface{0, plain, 0},
                            Surface{plain, static_cast<std::uint32_t>(triangles.size()) - plain, 1}};
  return builder.copy("surfaces", std::span(surfaces).first(surfaces[1].count > 0 ? 2 : 1)).seal<Mesh>();
}

}  // namespace wayside::tube
