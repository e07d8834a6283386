// Making meshes: boxes, polygons, profiles swept along lines, and laying them on the ground.
//
// Lengths are in metres and angles in radians. Input that has no shape, or is not finite, gives Status::invalid and
// the cause. A mesh comes with normals and texture coordinates, faces outwards, and has material 0. Its vertices are
// floats, so far from (0, 0, 0) give an `origin` nearby: they are then relative to it, and you place the object there.
// Nothing here has state, so any thread may call it.
// A line has at least 2 points, and may repeat them. Beyond its edge, the ground is taken to go on at that edge's
// height.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/mesh.hpp>

namespace wayside::sdk {

// Meshes

/// Adds a copy of `part`, which is another mesh than `mesh`. The transform may scale and mirror, and `material` is
/// added to the part's own numbers. Where only one of the two has colours, say, the other gets neutral ones.
void append(MeshData& mesh, const MeshData& part, std::uint32_t material = 0, const Transform& transform = {});

/// `mesh` with new normals, and all of it shaded by them. Triangles that meet at one position, at no more than
/// `crease_angle` (from 0 to pi), are shaded as one curve. A vertex on a sharper edge is split.
Result<MeshData> smooth_normals(MeshData mesh, double crease_angle = 0.7);

/// 12 triangles, with a texture that repeats each metre. It must have a size along each axis.
Result<MeshData> box(const Box& bounds);

/// A box from the middle of one end to the middle of the other. `width` is level, and along X if the beam is upright.
Result<MeshData> beam(Vec3d from, Vec3d to, double width, double height);

// Polygons

/// Each ring may be concave, run either way and repeat its first corner at its end. No ring may touch or cross itself
/// or another, and holes lie inside the outline. There are at most 65,536 corners in all.
struct Polygon {
  std::vector<Vec2d> outline{};
  std::vector<std::vector<Vec2d>> holes{};
};

/// Triangles that cover the polygon exactly, anticlockwise with x to the right and y up. They number the outline's
/// corners first, and then those of each hole.
Result<std::vector<Triangle>> triangulate(const Polygon& polygon);

/// A level sheet that faces up, over a polygon of (x, z). Its texture starts at `origin`, and repeats after `tile`.
Result<MeshData> fill(const Polygon& polygon, double height, Vec3d origin = {}, Vec2d tile = {1, 1});

/// The settings of `extrude`.
struct ExtrudeOptions {
  Vec3d origin{};
  Vec2d tile{1, 1};  ///< The width and height that the texture covers. Above 0. On walls it stands on the bottom.
  bool floor = true;
  std::uint32_t roof_material = 0;
};

/// A solid with upright walls over a polygon of (x, z), between two heights. `top` is above `bottom`.
Result<MeshData> extrude(const Polygon& polygon, double bottom, double top, const ExtrudeOptions& options = {});

// Lines

/// Points at equal distances along a line, of at most `spacing`, from its start to its end. Corners are cut.
Result<std::vector<Vec3d>> resample(std::span<const Vec3d> line, double spacing);

/// The line's own points, and as few more as divide each segment into equal steps of at most `spacing`.
Result<std::vector<Vec3d>> subdivide(std::span<const Vec3d> line, double spacing);

/// A frame at each point of a line that has a length: -Z points along it, and X to the right. X stays level unless
/// that would twist, as after a vertical run. At a corner the frame halves the angle and is stretched across it, up to
/// 4 times, so that a sweep keeps its width. A line that ends where it starts has a corner there too.
///
/// `tangents` is empty, or has a direction for each point of a curve that you know to be smooth, and zero at a corner.
Result<std::vector<Transform>> frames_along(std::span<const Vec3d> line, std::span<const Vec3d> tangents = {});

// Sweeping

/// A cross-section, with x to the right and y up when looking along the line.
struct Profile {
  /// If closed, an outline as in a Polygon. If open, at least 2 points, which face up where they run to the right.
  std::vector<Vec2d> points{};
  bool closed = true;
  double crease_angle = 0.7;  ///< Sides that meet at no more than this are shaded as one curve. From 0 to pi.
};

/// Around the line.
Profile rectangle(double width, double height);
/// Around the line, and shaded as round. It needs at least 3 sides.
Profile circle(double radius, std::uint16_t sides = 12);

/// The settings of `sweep`.
struct SweepOptions {
  Vec3d origin{};
  Vec2d tile{1, 1};  ///< The lengths that the texture covers: u runs round the profile, and v along the line. Above 0.
  bool caps = true;  ///< Close the ends, if the profile is closed.
};

/// Carries a profile along a line, in the frames of `frames_along`. A corner of more than 0.7 is shaded as an edge,
/// and a line that ends where it starts gets no caps. The mesh folds over where a turn is too tight for the profile.
Result<MeshData> sweep(const Profile& profile, std::span<const Vec3d> line, const SweepOptions& options = {});

/// Carries it through at least 2 frames of your own, such as those of TrackPoint::transform. They may lean and scale,
/// but not mirror. Each side of the profile has 2 vertices in each frame, and 2 triangles from each to the next. The
/// triangles come in the order of the frames, and then the caps.
Result<MeshData> sweep(const Profile& profile, std::span<const Transform> frames, const SweepOptions& options = {});

// Draping

/// The height at (x, z). NaN over no-data.
double ground_height(const Heightfield& ground, Vec2d at);

/// The line at `lift` above the ground everywhere: it gains a point at each edge of the ground's triangles. Its own
/// heights are ignored. It fails over no-data.
Result<std::vector<Vec3d>> drape(std::span<const Vec3d> line, const Heightfield& ground, double lift = 0);

/// A mesh as seen from above, cut along the ground's triangles and laid `lift` above them, with the ground's normals.
/// It keeps only its materials and `uvs`, and loses what is upright or over no-data. Both meshes are about `origin`.
Result<MeshData> drape(const MeshData& mesh, const Heightfield& ground, double lift = 0, Vec3d origin = {});

/// A patch of texture to lie on the ground. Points are (x, z).
struct Decal {
  std::array<Vec2d, 4> corners{};  ///< In any order: it covers their convex hull. Repeat one for a triangle.
  Vec2d anchor{};
  Vec2d uv{};          ///< At the anchor.
  Vec2d u_rate{1, 0};  ///< What u gains for each metre of x, and of z.
  Vec2d v_rate{0, 1};
};

/// Drapes one decal, and adds it to a mesh about `origin`. It is quicker than `drape` for very many pieces.
Result<void> add_decal(MeshData& mesh, const Decal& decal, const Heightfield& ground, double lift = 0,
                       Vec3d origin = {}, std::uint32_t material = 0);

}  // namespace wayside::sdk
