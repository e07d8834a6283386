// Sheets and solids over a polygon in plan.
#include "outline.hpp"

namespace wayside::sdk::geometry {
namespace {

/// With z in the place of y, anticlockwise triangles face down.
MeshData sheet(const Outline& outline, std::span<const Triangle> triangles, double height, bool faces_up, Vec3d origin,
               Vec2d tile) {
  MeshData mesh;
  for (const Vec2d point : outline.points) {
    const Vec3d at = Vec3d{point.x, height, point.y} - origin;
    mesh.positions.push_back(to_float(at));
    mesh.normals.push_back({0, faces_up ? 1.0F : -1.0F, 0});
    mesh.uvs.push_back({static_cast<float>(at.x / tile.x), static_cast<float>(at.z / tile.y)});
  }
  for (const auto& [a, b, c] : triangles) mesh.add_triangle(faces_up ? Triangle{a, c, b} : Triangle{a, b, c});
  return mesh;
}

/// Seen from outside, a ring runs from right to left, so this goes round it backwards.
void add_walls(MeshData& mesh, const Outline& outline, const Outline::Ring& ring, double bottom, double top,
               const ExtrudeOptions& options) {
  const auto add_vertex = [&](Vec2d at, double height, double around, Vec2d way) {
    mesh.positions.push_back(to_float(Vec3d{at.x, height, at.y} - options.origin));
    mesh.normals.push_back(to_float({-way.y, 0, way.x}));
    mesh.uvs.push_back(
        {static_cast<float>(around / options.tile.x), static_cast<float>(1 - (height - bottom) / options.tile.y)});
  };
  Vec2d left = outline.points[ring.front()];
  double start = 0;
  for (std::size_t i = ring.size(); i-- > 0;) {
    const Vec2d right = outline.points[ring[i]];
    const Vec2d way = unit(right - left);
    const double end = start + length(right - left);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    add_vertex(left, bottom, start, way);
    add_vertex(right, bottom, end, way);
    add_vertex(right, top, end, way);
    add_vertex(left, top, start, way);
    mesh.add_triangle({first, first + 1, first + 2});
    mesh.add_triangle({first, first + 2, first + 3});
    left = right;
    start = end;
  }
}

}  // namespace
}  // namespace wayside::sdk::geometry

namespace wayside::sdk {

Result<MeshData> fill(const Polygon& polygon, double height, Vec3d origin, Vec2d tile) try {
  geometry::check_finite(height, "the height");
  geometry::check_origin(origin);
  geometry::check_tile(tile);
  const geometry::Outline outline(polygon);
  return geometry::sheet(outline, geometry::clip_ears(outline), height, true, origin, tile);
} catch (const Failure& failure) {
  return failure.error();
}

Result<MeshData> extrude(const Polygon& polygon, double bottom, double top, const ExtrudeOptions& options) try {
  geometry::check_positive(top - bottom, "the height from bottom to top");
  geometry::check_origin(options.origin);
  geometry::check_tile(options.tile);
  const geometry::Outline outline(polygon);
  const std::vector<Triangle> triangles = geometry::clip_ears(outline);
  MeshData mesh;
  for (const auto& ring : outline.rings) geometry::add_walls(mesh, outline, ring, bottom, top, options);
  if (options.floor) append(mesh, geometry::sheet(outline, triangles, bottom, false, options.origin, options.tile));
  append(mesh, geometry::sheet(outline, triangles, top, true, options.origin, options.tile), options.roof_material);
  return mesh;
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside::sdk
