// Sets a profile in each frame, and stretches a skin over the rings.
#include <numbers>

#include "frames.hpp"
#include "outline.hpp"

namespace wayside::sdk::geometry {
namespace {

/// A profile made ready for sweeping.
struct Section {
  struct Vertex {
    Vec2d at, normal;
    double around;  // From the first point, in metres.
  };

  std::vector<Vertex> vertices;  // Two for each side, which faces to its right.
  std::vector<Vec2d> cap_points;
  std::vector<Triangle> cap;
};

/// A closed path ends with its first point again.
std::vector<Section::Vertex> sides_of(std::span<const Vec2d> path, bool closed, double crease_angle) {
  const std::size_t count = path.size() - 1;
  const double least_cosine = std::cos(crease_angle);
  const auto outward = [&](std::size_t i) { return unit(Vec2d{path[i + 1].y - path[i].y, path[i].x - path[i + 1].x}); };
  const auto joined = [&](std::size_t side, std::size_t other, bool meet) {
    const Vec2d own = outward(side);
    return meet && dot(own, outward(other)) >= least_cosine ? unit(own + outward(other), own) : own;
  };
  std::vector<Section::Vertex> vertices;
  double around = 0;
  for (std::size_t i = 0; i < count; ++i) {
    vertices.push_back({path[i], joined(i, (i + count - 1) % count, closed || i > 0), around});
    around += length(path[i + 1] - path[i]);
    vertices.push_back({path[i + 1], joined(i, (i + 1) % count, closed || i + 1 < count), around});
  }
  return vertices;
}

Section closed_section(const Profile& profile, bool caps) {
  const Outline outline({profile.points}, "the profile");
  std::vector<Vec2d> path;
  for (const std::uint32_t corner : outline.rings[0]) path.push_back(outline.points[corner]);
  path.push_back(path.front());
  Section section{sides_of(path, true, profile.crease_angle)};
  if (caps) {
    section.cap_points = outline.points;
    section.cap = clip_ears(outline);
  }
  return section;
}

Section open_section(const Profile& profile) {
  std::vector<Vec2d> path = profile.points;
  for (const Vec2d point : path) {
    if (!is_finite(point)) refuse("the profile has a point that is not finite: " + spelled(point));
  }
  path.erase(std::unique(path.begin(), path.end()), path.end());
  if (path.size() < 2)
    refuse("an open profile needs at least 2 different points, but has " + std::to_string(path.size()));
  // It faces to its left, so each side is turned round.
  Section section{sides_of(path, false, profile.crease_angle)};
  for (Section::Vertex& vertex : section.vertices) vertex.normal = -vertex.normal;
  for (std::size_t i = 0; i < section.vertices.size(); i += 2) std::swap(section.vertices[i], section.vertices[i + 1]);
  return section;
}

class Skin {
 public:
  /// It has room for at most `rings`.
  Skin(const Profile& profile, const SweepOptions& options, std::size_t rings) : options_(options) {
    check_origin(options.origin);
    check_tile(options.tile);
    check_crease_angle(profile.crease_angle);
    section_ = profile.closed ? closed_section(profile, options.caps) : open_section(profile);
    const std::size_t count = rings * section_.vertices.size() + 2 * section_.cap_points.size();
    if (count > UINT32_MAX) refuse("a sweep of " + std::to_string(count) + " vertices is too large for one mesh");
    resize(count, count);
  }

  /// A ring that is not `joined` starts the skin anew.
  void add_ring(const Transform& frame, bool joined) {
    const std::uint32_t first = vertices_;
    const auto around = static_cast<std::uint32_t>(section_.vertices.size());
    if (joined) distance_ += length(frame.origin - center_);
    center_ = frame.origin;
    // As Transform::normal, with what the whole ring shares worked out once.
    const Vec3d normal_x = cross(frame.y, frame.z);
    const Vec3d normal_y = cross(frame.z, frame.x);
    const Vec3d center = frame.origin - options_.origin;
    const auto v = static_cast<float>(distance_ / options_.tile.y);
    for (const auto& [at, normal, along_profile] : section_.vertices) {
      mesh_.positions[vertices_] = to_float(center + frame.x * at.x + frame.y * at.y);
      const Vec3d turned = normal_x * normal.x + normal_y * normal.y;
      const double size = dot(turned, turned);  // It is 1 unless the frame is stretched.
      mesh_.normals[vertices_] = to_float(std::abs(size - 1) < 1e-9 ? turned : unit(turned));
      mesh_.uvs[vertices_++] = {static_cast<float>(along_profile / options_.tile.x), v};
    }
    for (std::uint32_t next = first; joined && next < first + around; next += 2) {
      mesh_.triangles[triangles_++] = {next - around, next, next - around + 1};
      mesh_.triangles[triangles_++] = {next - around + 1, next, next + 1};
    }
  }

  MeshData finish(const Transform& first, const Transform& last) {
    add_cap(first, true);
    add_cap(last, false);
    resize(vertices_, triangles_);
    mesh_.surfaces = surfaces_of(mesh_);
    return std::move(mesh_);
  }

 private:
  // A game may sweep anew for each frame, and filling arrays in place is much quicker than growing them.
  void resize(std::size_t vertices, std::size_t triangles) {
    mesh_.positions.resize(vertices);
    mesh_.normals.resize(vertices);
    mesh_.uvs.resize(vertices);
    mesh_.triangles.resize(triangles);
  }

  /// The middle of the texture lies on the line.
  void add_cap(const Transform& frame, bool at_start) {
    const std::uint32_t first = vertices_;
    const Vec3d center = frame.origin - options_.origin;
    for (const Vec2d at : section_.cap_points) {
      mesh_.positions[vertices_] = to_float(center + frame.x * at.x + frame.y * at.y);
      mesh_.normals[vertices_] = to_float(frame.normal({0, 0, at_start ? 1.0 : -1.0}));
      mesh_.uvs[vertices_++] = {static_cast<float>(0.5 + at.x / options_.tile.x),
                                static_cast<float>(0.5 - at.y / options_.tile.y)};
    }
    for (const auto& [a, b, c] : section_.cap) {
      mesh_.triangles[triangles_++] = {first + a, first + (at_start ? b : c), first + (at_start ? c : b)};
    }
  }

  SweepOptions options_;
  Section section_;
  MeshData mesh_;
  std::uint32_t vertices_ = 0;
  std::size_t triangles_ = 0;
  Vec3d center_;
  double distance_ = 0;
};

}  // namespace
}  // namespace wayside::sdk::geometry

namespace wayside::sdk {

Profile rectangle(double width, double height) {
  const double x = width / 2;
  const double y = height / 2;
  return {{{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
}

Profile circle(double radius, std::uint16_t sides) {
  Profile profile{.crease_angle = std::numbers::pi};
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    profile.points.push_back(Vec2d{std::cos(angle), std::sin(angle)} * radius);
  }
  return profile;
}

Result<MeshData> sweep(const Profile& profile, std::span<const Vec3d> line, const SweepOptions& options) try {
  const double sharp_cosine = std::cos(0.7);
  const std::vector<geometry::Passing> ways = geometry::passings(line);
  const std::vector<Transform> frames = geometry::frames_through(line, ways);
  const auto is_sharp = [&](const geometry::Passing& way) { return dot(way.in, way.out) < sharp_cosine; };
  geometry::Skin skin(profile, {options.origin, options.tile, options.caps && !geometry::is_loop(line)},
                      line.size() + static_cast<std::size_t>(std::count_if(ways.begin(), ways.end(), is_sharp)));
  std::size_t last = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (length(line[i] - line[last]) <= geometry::same_place) continue;
    // A sharp corner has two rings in one place, and each takes its normals from its own segment.
    const auto ring = [&](std::size_t at) {
      return Transform{frames[at].x, frames[at].y, is_sharp(ways[at]) ? -ways[i].in : frames[at].z, line[at]};
    };
    if (last == 0 || is_sharp(ways[last])) skin.add_ring(ring(last), false);
    skin.add_ring(ring(i), true);
    last = i;
  }
  return skin.finish(frames.front(), frames[last]);
} catch (const Failure& failure) {
  return failure.error();
}

Result<MeshData> sweep(const Profile& profile, std::span<const Transform> frames, const SweepOptions& options) try {
  if (frames.size() < 2) geometry::refuse("a sweep needs at least 2 frames, but has " + std::to_string(frames.size()));
  geometry::Skin skin(profile, options, frames.size());
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Transform& frame = frames[i];
    if (!geometry::is_finite(frame.point({1, 1, 1}))) geometry::refuse("frame " + std::to_string(i) + " is not finite");
    if (frame.mirrors()) geometry::refuse("frame " + std::to_string(i) + " mirrors; its Z must point backwards");
    skin.add_ring(frame, i > 0);
  }
  return skin.finish(frames.front(), frames.back());
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside::sdk
