#include "simplification.hpp"

#include <bit>
#include <queue>

namespace wayside::sdk::terrain {
namespace {

class Simplifier {
 public:
  Simplifier(v1::IHost& host, const Heightfield& ground, const CellRange& cells, const Tolerance& tolerance)
      : host_(host),
        ground_(ground),
        cells_(cells),
        last_{static_cast<std::int32_t>(cells.columns), static_cast<std::int32_t>(cells.rows)},
        allowed_(tolerance.height_error),
        kept_(tolerance.kept),
        surface_(last_) {}

  std::vector<Triangle> run() {
    std::uint32_t face = 0;
    for (const GridPoint point : fixed_points()) face = insert(point, face).front();

    for (face = 0; face < surface_.face_count(); ++face) examine(face);
    while (!misses_.empty()) {
      const Miss worst = misses_.top();
      misses_.pop();
      if (worst.version != versions_[worst.face]) continue;
      for (const std::uint32_t changed : insert(worst.point, worst.face)) examine(changed);
    }

    std::vector<Triangle> triangles;
    for (face = 0; face < surface_.face_count(); ++face) {
      const auto [a, b, c] = surface_.corners(face);
      if (!std::isnan(height(a) + height(b) + height(c))) triangles.push_back({number(a), number(b), number(c)});
    }
    return triangles;
  }

 private:
  /// The sample that a face misses by most.
  struct Miss {
    double error = 0;
    std::uint32_t face = 0;
    std::uint32_t version = 0;
    GridPoint point{};
    bool operator<(const Miss& other) const {
      return std::tie(error, face, version) < std::tie(other.error, other.face, other.version);
    }
  };

  /// Points outside the chunk have heights too, as far as the heightfield goes.
  [[nodiscard]] std::uint32_t column_of(GridPoint point) const {
    return cells_.column + static_cast<std::uint32_t>(point.column);
  }
  [[nodiscard]] std::uint32_t row_of(GridPoint point) const {
    return cells_.row + static_cast<std::uint32_t>(point.row);
  }
  [[nodiscard]] double height(GridPoint point) const { return ground_.sample(column_of(point), row_of(point)); }
  [[nodiscard]] std::uint32_t number(GridPoint point) const {
    return static_cast<std::uint32_t>(point.row * (last_.column + 1) + point.column);
  }

  std::span<const std::uint32_t> insert(GridPoint point, std::uint32_t start) {
    if (++inserted_ % 256 == 0) host_.check_cancelled().value();
    return surface_.insert(point, start);
  }

  /// Whether an edge of the heightfield leads from here to no-data, or from no-data here to ground.
  [[nodiscard]] bool is_at_rim(GridPoint point) const {
    constexpr std::array<GridPoint, 6> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}}};
    const bool is_missing = std::isnan(height(point));
    return std::any_of(steps.begin(), steps.end(), [&](GridPoint step) {
      const GridPoint other{point.column + step.column, point.row + step.row};
      return column_of(other) < ground_.width() && row_of(other) < ground_.height() &&
             std::isnan(height(other)) != is_missing;
    });
  }

  /// With both sides of each hole's rim in, a face is either all ground or has a no-data corner.
  [[nodiscard]] bool is_fixed(GridPoint point) const {
    return (!kept_.empty() && kept_[ground_.grid().index(column_of(point), row_of(point))]) || is_at_rim(point);
  }

  /// Those that are fixed, and those that the borders need.
  [[nodiscard]] std::vector<GridPoint> fixed_points() const {
    std::vector<GridPoint> points;
    add_border({0, 0}, {1, 0}, last_.column, points);
    add_border({0, last_.row}, {1, 0}, last_.column, points);
    add_border({0, 0}, {0, 1}, last_.row, points);
    add_border({last_.column, 0}, {0, 1}, last_.row, points);
    for (std::int32_t row = 1; row < last_.row; ++row) {
      for (std::int32_t column = 1; column < last_.column; ++column) {
        if (is_fixed({column, row})) points.push_back({column, row});
      }
    }
    // From coarse to fine. Row after row, each point would change a whole fan of faces.
    const auto coarseness = [](GridPoint p) { return std::countr_zero(static_cast<std::uint32_t>(p.column | p.row)); };
    std::stable_sort(points.begin(), points.end(),
                     [&](GridPoint a, GridPoint b) { return coarseness(a) > coarseness(b); });
    return points;
  }

  /// Adds the points that a border needs between its ends, by Douglas and Peucker's rule.
  void add_border(GridPoint start, GridPoint step, std::int32_t length, std::vector<GridPoint>& points) const {
    const auto at = [&](std::int32_t i) { return GridPoint{start.column + i * step.column, start.row + i * step.row}; };
    std::vector<std::int32_t> ahead{length};
    for (std::int32_t i = length - 1; i > 0; --i) {
      if (is_fixed(at(i))) ahead.push_back(i);
    }
    for (std::int32_t from = 0; from < length;) {
      const std::int32_t to = ahead.back();
      const double slope = (height(at(to)) - height(at(from))) / (to - from);
      double most = allowed_;
      std::int32_t worst = to;
      for (std::int32_t i = from + 1; i < to; ++i) {
        const double error = std::abs(height(at(from)) + slope * (i - from) - height(at(i)));
        if (error > most) most = error, worst = i;
      }
      if (worst != to) {
        ahead.push_back(worst);
        continue;
      }
      if (to < length) points.push_back(at(to));
      ahead.pop_back();
      from = to;
    }
  }

  /// The first and last column of a row that lie in a face, off the chunk's border.
  [[nodiscard]] std::pair<std::int64_t, std::int64_t> columns_within(const std::array<GridPoint, 3>& corners,
                                                                     std::int32_t row) const {
    std::int64_t first = 1;
    std::int64_t last = last_.column - 1;
    for (std::size_t i = 0, before = 2; i < 3; before = i++) {
      // A column is inside of this edge if at_zero + column * rate >= 0.
      const std::int64_t at_zero = turn(corners[before], corners[i], {0, row});
      const std::int64_t rate = corners[i].row - corners[before].row;
      if (rate > 0) first = std::max(first, (rate - 1 - at_zero) / rate);
      if (rate < 0) last = std::min(last, at_zero < 0 ? -1 : at_zero / -rate);
    }
    return {first, last};
  }

  /// Queues a new or changed face if it misses a sample by too much. One over a hole misses by NaN, and so never does.
  void examine(std::uint32_t face) {
    versions_.resize(surface_.face_count());
    Miss worst{allowed_, face, ++versions_[face]};
    const auto corners = surface_.corners(face);
    const auto [a, b, c] = corners;
    const auto area = static_cast<double>(turn(a, b, c));
    if (area == 1) return;  // It holds no sample but its corners.
    const double to_b = height(b) - height(a);
    const double to_c = height(c) - height(a);
    const double per_column = (to_c * (b.row - a.row) - to_b * (c.row - a.row)) / area;
    const double per_row = (to_b * (c.column - a.column) - to_c * (b.column - a.column)) / area;

    const auto [top, bottom] = std::minmax({a.row, b.row, c.row});
    for (std::int32_t row = std::max(top, 1); row <= std::min(bottom, last_.row - 1); ++row) {
      const double in_line_with_a = height(a) + per_row * (row - a.row);
      const auto [first, last] = columns_within(corners, row);
      for (GridPoint point{static_cast<std::int32_t>(first), row}; point.column <= last; ++point.column) {
        const double error = std::abs(in_line_with_a + per_column * (point.column - a.column) - height(point));
        // Rounding can make a face seem to miss its own corner.
        if (error > worst.error && point != a && point != b && point != c) worst.error = error, worst.point = point;
      }
    }
    if (worst.error > allowed_) misses_.push(worst);
  }

  v1::IHost& host_;
  const Heightfield& ground_;
  CellRange cells_;
  GridPoint last_;
  double allowed_;
  const std::vector<bool>& kept_;
  Delaunay surface_;
  std::size_t inserted_ = 0;
  std::vector<std::uint32_t> versions_;  // For each face, how often it was examined.
  std::priority_queue<Miss> misses_;
};

/// The first grid line and the one past the last, of the cells that reach from `low` to `high`.
std::pair<std::uint32_t, std::uint32_t> lines_around(double low, double high, std::uint32_t count) {
  if (!(high >= 0 && low <= count - 1.0)) return {};
  return {static_cast<std::uint32_t>(std::max(low, 0.0)),
          static_cast<std::uint32_t>(std::min<double>(std::ceil(high) + 1, count))};
}

}  // namespace

std::vector<bool> samples_under(v1::IHost& host, const HeightGrid& grid, const Placements& draped) {
  std::vector<bool> under(draped.empty() ? 0 : grid.size());
  for (std::size_t i = 0; i < draped.size(); ++i) {
    const Mesh mesh = Object(draped[i].reference.wrapped()).mesh();
    const auto positions = mesh.positions();
    for (const Triangle& triangle : mesh.triangles()) {
      host.check_cancelled().value();
      Box box;
      for (const std::uint32_t corner : triangle) box.add(draped.transform(i).point(to_double(positions[corner])));
      const auto [west, east] = lines_around(grid.column(box.min.x), grid.column(box.max.x), grid.width);
      const auto [north, south] = lines_around(grid.row(box.min.z), grid.row(box.max.z), grid.height);
      for (std::uint32_t row = north; row < south; ++row) {
        std::fill_n(under.begin() + static_cast<std::ptrdiff_t>(grid.index(west, row)), east - west, true);
      }
    }
  }
  return under;
}

std::vector<Triangle> simplify(v1::IHost& host, const Heightfield& ground, const CellRange& cells,
                               const Tolerance& tolerance) {
  return Simplifier(host, ground, cells, tolerance).run();
}

}  // namespace wayside::sdk::terrain
