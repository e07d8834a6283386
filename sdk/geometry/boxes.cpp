// Boxes, along the axes or between two points.
#include "checks.hpp"

namespace wayside::sdk {

Result<MeshData> box(const Box& bounds) try {
  const Vec3d size = bounds.size();
  geometry::check_positive(size.x, "a box's size along X");
  geometry::check_positive(size.y, "a box's size along Y");
  geometry::check_positive(size.z, "a box's size along Z");

  // Each face's right and up, as seen from outside.
  constexpr std::array<std::array<Vec3d, 2>, 6> faces{{{{{1, 0, 0}, {0, 1, 0}}},
                                                       {{{0, 0, -1}, {0, 1, 0}}},
                                                       {{{-1, 0, 0}, {0, 1, 0}}},
                                                       {{{0, 0, 1}, {0, 1, 0}}},
                                                       {{{1, 0, 0}, {0, 0, -1}}},
                                                       {{{1, 0, 0}, {0, 0, 1}}}}};
  MeshData mesh;
  for (const auto& [right, up] : faces) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const Vec3d normal = cross(right, up);
    for (const Vec2d corner : {Vec2d{-1, -1}, Vec2d{1, -1}, Vec2d{1, 1}, Vec2d{-1, 1}}) {
      const Vec3d side = normal + right * corner.x + up * corner.y;
      mesh.positions.push_back(
          to_float({(side.x > 0 ? bounds.max : bounds.min).x, (side.y > 0 ? bounds.max : bounds.min).y,
                    (side.z > 0 ? bounds.max : bounds.min).z}));
      mesh.normals.push_back(to_float(normal));
      mesh.uvs.push_back({static_cast<float>(std::abs(dot(size, right)) * (1 + corner.x) / 2),
                          static_cast<float>(std::abs(dot(size, up)) * (1 - corner.y) / 2)});
    }
    mesh.add_triangle({first, first + 1, first + 2});
    mesh.add_triangle({first, first + 2, first + 3});
  }
  return mesh;
} catch (const Failure& failure) {
  return failure.error();
}

Result<MeshData> beam(Vec3d from, Vec3d to, double width, double height) try {
  geometry::check_positive(width, "a beam's width");
  geometry::check_positive(height, "a beam's height");
  return sweep(rectangle(width, height), std::array{from, to});
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside::sdk
