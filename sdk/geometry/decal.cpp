// Cuts a convex patch along the ground's rows, columns and diagonals, so that it lies on the ground everywhere.
#include "cell.hpp"
#include "checks.hpp"

namespace wayside::sdk::geometry {
namespace {

// Convex. Cutting a quadrilateral down to a triangle of the ground leaves at most 9 corners.
class Convex {
 public:
  [[nodiscard]] std::span<const Vec2d> corners() const { return {corners_.data(), size_}; }
  [[nodiscard]] bool has_area() const { return size_ >= 3; }
  void add(Vec2d corner) {
    if (size_ < corners_.size()) corners_[size_++] = corner;
  }
  [[nodiscard]] std::pair<double, double> range(double Vec2d::* axis) const {
    std::pair<double, double> ends{Box::unbounded, -Box::unbounded};
    for (const Vec2d& each : corners()) ends = {std::min(ends.first, each.*axis), std::max(ends.second, each.*axis)};
    return ends;
  }

  // Moves the part where `side` is negative to `taken`. Both parts get the very same points on the cut.
  template <class Side>
  void cut(Convex& taken, const Side& side) {
    const Convex whole = *this;
    size_ = taken.size_ = 0;
    if (!whole.has_area()) return;
    Vec2d from = whole.corners().back();
    double from_side = side(from);
    for (const Vec2d to : whole.corners()) {
      const double to_side = side(to);
      if (from_side * to_side < 0) {
        // From the negative end, so that the neighbour, which runs along this edge the other way, agrees.
        const Vec2d point = from_side < 0 ? from + (to - from) * (from_side / (from_side - to_side))
                                          : to + (from - to) * (to_side / (to_side - from_side));
        taken.add(point);
        add(point);
      }
      if (to_side <= 0) taken.add(to);
      if (to_side >= 0) add(to);
      from = to;
      from_side = to_side;
    }
  }

  // Calls `visit(cell, part)` for the part in each column or row of cells.
  template <class Visit>
  void slice(double Vec2d::* axis, std::uint32_t samples, const Visit& visit) {
    const auto [low, high] = range(axis);
    const std::int64_t last = cell_at(high, samples);
    Convex part;
    for (std::int64_t cell = cell_at(low, samples); cell < last; ++cell) {
      const auto line = static_cast<double>(cell + 1);
      cut(part, [&](const Vec2d& at) { return std::abs(at.*axis - line) < on_line ? 0 : at.*axis - line; });
      if (part.has_area()) visit(cell, part);
    }
    if (has_area()) visit(last, *this);
  }

  static constexpr double on_line = 1e-9;

 private:
  std::array<Vec2d, 10> corners_;
  std::size_t size_ = 0;
};

// Anticlockwise from above.
Convex hull_in_cells(const HeightGrid& grid, std::array<Vec2d, 4> corners) {
  std::sort(corners.begin(), corners.end(), [](Vec2d a, Vec2d b) { return std::tie(a.x, b.y) < std::tie(b.x, a.y); });
  Convex hull;
  for (int half = 0; half < 2; ++half) {
    std::array<Vec2d, 4> chain;
    std::size_t size = 0;
    for (const Vec2d next : corners) {
      while (size >= 2 && cross(chain[size - 1] - chain[size - 2], next - chain[size - 2]) >= 0) --size;
      chain[size++] = next;
    }
    for (std::size_t i = 0; i + 1 < size; ++i) hull.add(to_cells(grid, chain[i]));
    std::reverse(corners.begin(), corners.end());
  }
  return hull;
}

// The height of the ground under a patch, if that is the same everywhere.
std::optional<double> flat_height(const Heightfield& ground, const Convex& patch) {
  constexpr std::size_t worth_searching = 1U << 14U;
  const auto samples = [&](double Vec2d::* axis, std::uint32_t count) {
    const auto [low, high] = patch.range(axis);
    return std::pair(sample_at(cell_at(low, count), count), sample_at(cell_at(high, count) + 1, count));
  };
  const auto [west, east] = samples(&Vec2d::x, ground.width());
  const auto [north, south] = samples(&Vec2d::y, ground.height());
  if (std::size_t{east - west} * (south - north) > worth_searching) return std::nullopt;
  const float level = ground.sample(west, north);
  for (std::uint32_t row = north; row <= south; ++row) {
    const auto heights = ground.heights().subspan(ground.grid().index(west, row), east - west + 1);
    if (std::any_of(heights.begin(), heights.end(), [&](float each) { return each != level; })) return std::nullopt;
  }
  return level;
}

class DecalMesher {
 public:
  DecalMesher(MeshData& mesh, const Decal& decal, const Heightfield& ground, double lift, Vec3d origin,
              std::uint32_t material)
      : mesh_(mesh), decal_(decal), ground_(ground), lift_(lift), origin_(origin), material_(material) {}

  void run() {
    Convex whole = hull_in_cells(ground_.grid(), decal_.corners);
    if (!whole.has_area()) return;
    if (const std::optional<double> height = flat_height(ground_, whole)) {
      return add_fan(whole, [&](Vec2d at) { return add_vertex(at, *height, {0, 1, 0}); });
    }
    whole.slice(&Vec2d::y, ground_.height(), [&](std::int64_t row, Convex& band) {
      band.slice(&Vec2d::x, ground_.width(),
                 [&](std::int64_t column, Convex& part) { add_part(Cell(ground_, column, row), part); });
    });
  }

 private:
  struct Known {
    Vec2d at{Box::unbounded, 0};
    std::uint32_t vertex = 0;
  };

  std::uint32_t add_vertex(Vec2d in_cells, double height, Vec3f normal) {
    const Vec2d at{ground_.grid().x(in_cells.x), ground_.grid().z(in_cells.y)};
    mesh_.positions.push_back(to_float(Vec3d{at.x, height + lift_, at.y} - origin_));
    mesh_.normals.push_back(normal);
    mesh_.uvs.push_back({static_cast<float>(decal_.uv.x + dot(at - decal_.anchor, decal_.u_rate)),
                         static_cast<float>(decal_.uv.y + dot(at - decal_.anchor, decal_.v_rate))});
    return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
  }

  // Leaves out a sliver that rounding has flattened or turned over.
  template <class Vertex>
  void add_fan(const Convex& part, const Vertex& vertex) {
    if (!part.has_area()) return;
    const auto corners = part.corners();
    Triangle triangle{vertex(corners[0]), 0, vertex(corners[1])};
    const auto point = [&](std::size_t i) { return to_double(mesh_.positions[triangle[i]]); };
    for (const Vec2d corner : corners.subspan(2)) {
      triangle[1] = std::exchange(triangle[2], vertex(corner));
      if (cross(point(1) - point(0), point(2) - point(0)).y > 0) mesh_.add_triangle(triangle, material_);
    }
  }

  void add_part(const Cell& cell, Convex& part) {
    // Neighbouring parts share their vertices through a small cache; a miss only costs a second vertex. Its slots are
    // shifted off the grid lines, where most vertices lie.
    const auto slot = [](double at) { return static_cast<std::int64_t>((std::clamp(at, -1e12, 1e12) + 0.1) * 4); };
    const auto vertex = [&](Vec2d at) {
      Known& known = known_[(static_cast<std::uint64_t>(slot(at.x) * 4099 + slot(at.y)) * 0x9E3779B97F4A7C15U) >> 57U];
      if (std::abs(known.at.x - at.x) + std::abs(known.at.y - at.y) > Convex::on_line) {
        known = {at, add_vertex(at, cell.height(at), cell.normal(at))};
      }
      return known.vertex;
    };
    if (!cell.is_planar()) {
      Convex north_west;
      part.cut(north_west, [&](Vec2d at) {
        const double past = cell.past_diagonal(at);
        return std::abs(past) < Convex::on_line ? 0 : past;
      });
      if (cell.has_north_west()) add_fan(north_west, vertex);
    }
    if (cell.has_south_east()) add_fan(part, vertex);
  }

  MeshData& mesh_;
  const Decal& decal_;
  const Heightfield& ground_;
  double lift_;
  Vec3d origin_;
  std::uint32_t material_;
  std::array<Known, 128> known_;
};

}  // namespace
}  // namespace wayside::sdk::geometry

namespace wayside::sdk {

Result<void> add_decal(MeshData& mesh, const Decal& decal, const Heightfield& ground, double lift, Vec3d origin,
                       std::uint32_t material) try {
  geometry::check_ground(ground);
  geometry::check_finite(lift, "the lift");
  geometry::check_origin(origin);
  const auto& [a, b, c, d] = decal.corners;
  for (const Vec2d each : {a, b, c, d, decal.anchor, decal.uv, decal.u_rate, decal.v_rate}) {
    if (!std::isfinite(dot(each, each)))
      geometry::refuse("a decal has values that are not finite: " + geometry::spelled(each));
  }
  if (mesh.surfaces.empty()) mesh.surfaces = geometry::surfaces_of(mesh);
  mesh.normals.resize(mesh.positions.size());
  mesh.uvs.resize(mesh.positions.size());
  geometry::DecalMesher(mesh, decal, ground, lift, origin, material).run();
  if (!mesh.light_uvs.empty()) mesh.light_uvs.resize(mesh.positions.size());
  if (!mesh.colors.empty()) mesh.colors.resize(mesh.positions.size(), {1, 1, 1});
  return {};
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside::sdk
