// Lays points, lines and meshes on the ground.
#include "cell.hpp"
#include "checks.hpp"

namespace wayside::sdk::geometry {
namespace {

/// The parts of the way, from 0 to 1, at which it crosses a column, a row or a diagonal. In order.
std::vector<double> crossings(const HeightGrid& grid, Vec2d from, Vec2d to) {
  std::vector<double> parts;
  const auto add = [&](double start, double end, double last_line) {
    const double low = std::clamp(std::floor(std::min(start, end)) + 1, 0.0, last_line + 1);
    const double high = std::min(std::max(start, end), last_line + 1);
    for (auto line = static_cast<std::int64_t>(low); static_cast<double>(line) < high; ++line) {
      parts.push_back((static_cast<double>(line) - start) / (end - start));
    }
  };
  const Vec2d a = to_cells(grid, from);
  const Vec2d b = to_cells(grid, to);
  check_finite(length(b - a), "the length of a line");
  add(a.x, b.x, grid.width - 1.0);
  add(a.y, b.y, grid.height - 1.0);
  add(a.x + a.y, b.x + b.y, grid.width - 2.0 + grid.height);
  std::sort(parts.begin(), parts.end());
  return parts;
}

Vec3d on_ground(const Heightfield& ground, Vec2d at, double lift) {
  const double height = ground_height(ground, at);
  if (std::isnan(height)) refuse("the ground has no data under the line at " + spelled(at));
  return {at.x, height + lift, at.y};
}

/// Nothing for a triangle that has no area in plan.
std::optional<Decal> decal_of(const MeshData& mesh, const Triangle& triangle, Vec3d origin) {
  const auto plan = [&](std::size_t i) {
    return Vec2d{origin.x + mesh.positions[triangle[i]].x, origin.z + mesh.positions[triangle[i]].z};
  };
  const auto uv = [&](std::size_t i) {
    return mesh.uvs.empty() ? Vec2d() : Vec2d{mesh.uvs[triangle[i]].x, mesh.uvs[triangle[i]].y};
  };
  const Vec2d a = plan(1) - plan(0);
  const Vec2d b = plan(2) - plan(0);
  const double area = cross(a, b);
  if (area == 0) return std::nullopt;
  const auto rate = [&](double Vec2d::* axis) {
    return (Vec2d{b.y, -b.x} * ((uv(1) - uv(0)).*axis) - Vec2d{a.y, -a.x} * ((uv(2) - uv(0)).*axis)) / area;
  };
  return Decal{{plan(0), plan(1), plan(2), plan(2)}, plan(0), uv(0), rate(&Vec2d::x), rate(&Vec2d::y)};
}

}  // namespace
}  // namespace wayside::sdk::geometry

namespace wayside::sdk {

double ground_height(const Heightfield& ground, Vec2d at) {
  if (ground.heights().empty() || !geometry::is_finite(at)) return Heightfield::no_data;
  const Vec2d in_cells = geometry::to_cells(ground.grid(), at);
  const geometry::Cell cell(ground, geometry::cell_at(in_cells.x, ground.width()),
                            geometry::cell_at(in_cells.y, ground.height()));
  return cell.height(in_cells);
}

Result<std::vector<Vec3d>> drape(std::span<const Vec3d> line, const Heightfield& ground, double lift) try {
  geometry::check_line(line);
  geometry::check_ground(ground);
  geometry::check_finite(lift, "the lift");
  // Where it passes over a sample, it crosses three edges at once.
  const double least = 1e-6 * std::min(ground.grid().cell_x, ground.grid().cell_z);
  Vec2d last{line[0].x, line[0].z};
  std::vector<Vec3d> draped{geometry::on_ground(ground, last, lift)};
  const auto go_to = [&](Vec2d next) {
    geometry::on_ground(ground, (last + next) / 2.0, lift);  // Two rims may have a hole between them.
    draped.push_back(geometry::on_ground(ground, last = next, lift));
  };
  for (const Vec3d point : line.subspan(1)) {
    const Vec2d from = last;
    const Vec2d to{point.x, point.z};
    for (const double part : geometry::crossings(ground.grid(), from, to)) {
      const Vec2d at = from + (to - from) * part;
      if (length(at - last) > least && length(to - at) > least) go_to(at);
    }
    go_to(to);
  }
  return draped;
} catch (const Failure& failure) {
  return failure.error();
}

Result<MeshData> drape(const MeshData& mesh, const Heightfield& ground, double lift, Vec3d origin) try {
  geometry::check_mesh(mesh);
  geometry::check_origin(origin);
  MeshData draped;
  for (const Surface& surface : geometry::surfaces_of(mesh)) {
    for (const Triangle& triangle : std::span(mesh.triangles).subspan(surface.first, surface.count)) {
      const std::optional<Decal> decal = geometry::decal_of(mesh, triangle, origin);
      if (decal) add_decal(draped, *decal, ground, lift, origin, surface.material).value();
    }
  }
  return draped;
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside::sdk
