#include "drape.hpp"

#include <wayside/sdk/terrain.hpp>

namespace wayside::sage {

namespace {

// From the map's x and y to columns and rows, and back.
Vec2d to_cells(const HeightGrid& grid, Vec2d at) { return {grid.column(at.x), grid.row(-at.y)}; }
Vec2d to_map(const HeightGrid& grid, Vec2d at) { return {grid.x(at.x), -grid.z(at.y)}; }

// Cell -1 stands for everything before the first sample, and the cell of the last sample for everything after it.
std::int64_t cell_at(double at, std::uint32_t samples) {
  return static_cast<std::int64_t>(std::clamp(at + 1, 0.0, static_cast<double>(samples))) - 1;
}

std::uint32_t sample_at(std::int64_t line, std::uint32_t samples) {
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(line, 0, samples - 1));
}

class Cell {
 public:
  Cell(const Heightfield& terrain, std::int64_t column, std::int64_t row)
      : terrain_(terrain),
        corner_{static_cast<double>(column), static_cast<double>(row)},
        columns_{sample_at(column, terrain.width()), sample_at(column + 1, terrain.width())},
        rows_{sample_at(row, terrain.height()), sample_at(row + 1, terrain.height())} {
    for (std::size_t i = 0; i < 4; ++i) heights_[i] = terrain.sample(columns_[i % 2], rows_[i / 2]);
  }
  Cell(const Heightfield& terrain, Vec2d at)
      : Cell(terrain, cell_at(at.x, terrain.width()), cell_at(at.y, terrain.height())) {}

  [[nodiscard]] bool is_planar() const { return heights_[0] + heights_[3] == heights_[1] + heights_[2]; }
  [[nodiscard]] double highest() const { return *std::max_element(heights_.begin(), heights_.end()); }
  [[nodiscard]] double past_diagonal(Vec2d at) const { return (at.x - corner_.x) + (at.y - corner_.y) - 1; }

  [[nodiscard]] double height(Vec2d at) const {
    const auto shares = weights(at);
    return std::inner_product(shares.begin(), shares.end(), heights_.begin(), 0.0);
  }
  // The same as the terrain's mesh has there.
  [[nodiscard]] Vec3f normal(Vec2d at) const {
    const auto shares = weights(at);
    Vec3f sum;
    for (std::size_t i = 0; i < 4; ++i) {
      if (shares[i] < 1e-6) continue;
      sum = sum + sdk::smooth_normal(terrain_, columns_[i % 2], rows_[i / 2]) * static_cast<float>(shares[i]);
    }
    return unit(sum, {0, 1, 0});
  }

 private:
  // Barycentric, for the corners north-west, north-east, south-west and south-east.
  [[nodiscard]] std::array<double, 4> weights(Vec2d at) const {
    const double east = std::clamp(at.x - corner_.x, 0.0, 1.0);
    const double south = std::clamp(at.y - corner_.y, 0.0, 1.0);
    if (east + south <= 1) return {1 - east - south, east, south, 0};
    return {0, 1 - south, 1 - east, east + south - 1};
  }

  const Heightfield& terrain_;
  Vec2d corner_;
  std::array<std::uint32_t, 2> columns_, rows_;
  std::array<double, 4> heights_{};
};

// Convex. Cutting a quadrilateral down to a triangle of the terrain leaves at most 9 corners.
class Polygon {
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
  void cut(Polygon& taken, const Side& side) {
    const Polygon whole = *this;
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
    Polygon part;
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

// A short strip between skewed ends can cross itself. Its hull covers both ends and has no fold. Anticlockwise.
Polygon hull_in_cells(const HeightGrid& grid, std::array<Vec2d, 4> corners) {
  std::sort(corners.begin(), corners.end(), [](Vec2d a, Vec2d b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
  Polygon hull;
  for (int half = 0; half < 2; ++half) {
    std::array<Vec2d, 4> chain;
    std::size_t size = 0;
    for (const Vec2d next : corners) {
      while (size >= 2 && cross(chain[size - 1] - chain[size - 2], next - chain[size - 2]) <= 0) --size;
      chain[size++] = next;
    }
    for (std::size_t i = 0; i + 1 < size; ++i) hull.add(to_cells(grid, chain[i]));
    std::reverse(corners.begin(), corners.end());
  }
  return hull;
}

bool lies_on_flat_ground(const Heightfield& terrain, const Polygon& polygon) {
  constexpr std::size_t worth_searching = 1U << 14U;
  const auto samples = [&](double Vec2d::* axis, std::uint32_t count) {
    const auto [low, high] = polygon.range(axis);
    return std::pair(sample_at(cell_at(low, count), count), sample_at(cell_at(high, count) + 1, count));
  };
  const auto [west, east] = samples(&Vec2d::x, terrain.width());
  const auto [north, south] = samples(&Vec2d::y, terrain.height());
  if (std::size_t{east - west} * (south - north) > worth_searching) return false;
  const float level = terrain.sample(west, north);
  for (std::uint32_t row = north; row <= south; ++row) {
    const auto heights = terrain.heights().subspan(terrain.grid().index(west, row), east - west + 1);
    if (std::any_of(heights.begin(), heights.end(), [&](float each) { return each != level; })) return false;
  }
  return true;
}

std::size_t steps_along(Vec2d way) { return static_cast<std::size_t>(length(way) / cell_size) + 1; }
double share_of(std::size_t step, std::size_t steps) { return static_cast<double>(step) / static_cast<double>(steps); }

double level_height(const Heightfield& terrain, Vec2d from, Vec2d to) {
  const std::size_t steps = steps_along(to - from);
  double highest = -Box::unbounded;
  for (std::size_t i = 0; i <= steps; ++i) {
    const Cell cell(terrain, to_cells(terrain.grid(), from + (to - from) * share_of(i, steps)));
    highest = std::max(highest, cell.highest());
  }
  return highest;
}

class PieceMesher {
 public:
  PieceMesher(const Heightfield& terrain, const Draping& how, const Piece& piece, MeshData& mesh)
      : terrain_(terrain), how_(how), piece_(piece), mesh_(mesh), uv_(tile_anchor(piece.tile)) {}

  std::size_t follow_ground() {
    const std::size_t before = mesh_.positions.size();
    Polygon whole = hull_in_cells(terrain_.grid(), piece_.corners);
    if (!whole.has_area()) return 0;
    if (lies_on_flat_ground(terrain_, whole)) {
      const double height = Cell(terrain_, whole.corners()[0]).highest();
      add_fan(whole, [&](Vec2d at) { return add_vertex(to_map(terrain_.grid(), at), height, {0, 1, 0}); });
    } else {
      whole.slice(&Vec2d::y, terrain_.height(), [&](std::int64_t row, Polygon& band) {
        band.slice(&Vec2d::x, terrain_.width(),
                   [&](std::int64_t column, Polygon& part) { add_part(Cell(terrain_, column, row), part); });
      });
    }
    return mesh_.positions.size() - before;
  }

  std::size_t keep_level() {
    struct Section {
      Vec2d right, left;
      double height;
    };
    const auto& [start_right, end_right, end_left, start_left] = piece_.corners;
    const std::size_t steps = steps_along((end_right - start_right + end_left - start_left) / 2.0);
    std::vector<Section> sections;
    for (std::size_t i = 0; i <= steps; ++i) {
      const Vec2d right = start_right + (end_right - start_right) * share_of(i, steps);
      const Vec2d left = start_left + (end_left - start_left) * share_of(i, steps);
      sections.push_back({right, left, level_height(terrain_, right, left)});
    }

    constexpr double shapeless = 0.6875;
    std::size_t kept = 0;
    std::array<std::uint32_t, 2> behind{};
    for (std::size_t i = 0; i <= steps; ++i) {
      const Section& here = sections[i];
      if (i != 0 && i != steps) {
        // A section goes if the line from the last kept one to the next passes just above it.
        const double rise = (sections[i + 1].height - sections[kept].height) * share_of(i - kept, i + 1 - kept);
        const double clearance = sections[kept].height + rise - here.height;
        if (clearance >= 0 && clearance < shapeless) continue;
      }
      const std::array ahead{add_vertex(here.right, here.height, {}), add_vertex(here.left, here.height, {})};
      if (i != 0) {
        add_either_way({behind[0], ahead[0], ahead[1]});
        add_either_way({behind[0], ahead[1], behind[1]});
      }
      behind = ahead;
      kept = i;
    }
    return 2 * sections.size();
  }

 private:
  struct Known {
    Vec2d at{Box::unbounded, 0};
    std::uint32_t vertex = 0;
  };

  std::uint32_t add_vertex(Vec2d at, double height, Vec3f normal) {
    const Vec2d offset = (at - piece_.anchor) / how_.texture_span;
    mesh_.positions.push_back(to_float(Vec3d{at.x, height + how_.lift, -at.y} - how_.origin));
    mesh_.normals.push_back(normal);
    mesh_.uvs.push_back({static_cast<float>(uv_.x + dot(offset, piece_.along)),
                         static_cast<float>(uv_.y - dot(offset, piece_.across))});
    return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
  }

  // Leaves out a sliver that rounding has flattened or turned over.
  bool add_if_facing_up(const Triangle& triangle) {
    const Vec3d corner = to_double(mesh_.positions[triangle[0]]);
    const Vec3d a = to_double(mesh_.positions[triangle[1]]) - corner;
    const Vec3d b = to_double(mesh_.positions[triangle[2]]) - corner;
    if (cross(a, b).y <= 0) return false;
    mesh_.triangles.push_back(triangle);
    return true;
  }
  void add_either_way(const Triangle& triangle) {
    if (!add_if_facing_up(triangle)) add_if_facing_up({triangle[0], triangle[2], triangle[1]});
  }

  template <class Vertex>
  void add_fan(const Polygon& polygon, const Vertex& vertex) {
    if (!polygon.has_area()) return;
    const auto corners = polygon.corners();
    Triangle triangle{vertex(corners[0]), 0, vertex(corners[1])};
    for (const Vec2d corner : corners.subspan(2)) {
      triangle[1] = std::exchange(triangle[2], vertex(corner));
      add_if_facing_up(triangle);
    }
  }

  void add_part(const Cell& cell, Polygon& part) {
    // Neighbouring parts share their vertices through a small cache; a miss only costs a second vertex. Its slots are
    // shifted off the grid lines, where most vertices lie.
    const auto vertex = [&](Vec2d at) {
      const auto column = static_cast<std::int64_t>((at.x + 0.1) * 4);
      const auto row = static_cast<std::int64_t>((at.y + 0.1) * 4);
      Known& known = known_[(static_cast<std::uint64_t>(column * 4099 + row) * 0x9E3779B97F4A7C15U) >> 57U];
      if (std::abs(known.at.x - at.x) + std::abs(known.at.y - at.y) > Polygon::on_line) {
        known = {at, add_vertex(to_map(terrain_.grid(), at), cell.height(at), cell.normal(at))};
      }
      return known.vertex;
    };
    if (!cell.is_planar()) {
      Polygon north_west;
      part.cut(north_west, [&](Vec2d at) {
        const double past = cell.past_diagonal(at);
        return std::abs(past) < Polygon::on_line ? 0 : past;
      });
      add_fan(north_west, vertex);
    }
    add_fan(part, vertex);
  }

  const Heightfield& terrain_;
  const Draping& how_;
  const Piece& piece_;
  MeshData& mesh_;
  Vec2d uv_;
  std::array<Known, 128> known_;
};

}  // namespace

double ground_height(const Heightfield& terrain, Vec2d at) {
  const Vec2d in_cells = to_cells(terrain.grid(), at);
  return Cell(terrain, in_cells).height(in_cells);
}

double road_height(const Heightfield& terrain, DrapeRule rule, Vec2d at, double half_width) {
  if (rule == DrapeRule::ground) return ground_height(terrain, at);
  const Vec2d east{half_width, 0};
  return std::max(level_height(terrain, at - east, at + east),
                  level_height(terrain, at - left_of(east), at + left_of(east)));
}

double road_height_work(DrapeRule rule, double half_width) {
  return rule == DrapeRule::ground ? 1 : 4 * (half_width / cell_size + 1);
}

double drape_work(const Heightfield& terrain, DrapeRule rule, const Piece& piece) {
  const auto& [a, b, c, d] = piece.corners;
  const double along = std::max(length(b - a), length(c - d)) / cell_size + 2;
  const double across = std::max(length(d - a), length(c - b)) / cell_size + 2;
  if (rule == DrapeRule::level) return along * across;
  // Beyond the terrain there is nothing to cut along.
  const Vec2d cells{terrain.width() + 2.0, terrain.height() + 2.0};
  return std::min(std::min(along, length(cells)) * std::min(across, length(cells)), cells.x * cells.y);
}

std::size_t drape(const Heightfield& terrain, const Draping& how, const Piece& piece, MeshData& mesh) {
  PieceMesher mesher(terrain, how, piece, mesh);
  return how.rule == DrapeRule::ground ? mesher.follow_ground() : mesher.keep_level();
}

}  // namespace wayside::sage
