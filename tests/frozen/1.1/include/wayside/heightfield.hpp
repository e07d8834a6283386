// A heightfield: ground sampled on a grid, with height, normal and ray queries in the very triangles that are drawn.
#pragma once

#include <wayside/builder.hpp>
#include <wayside/math.hpp>

namespace wayside {

/// Where a heightfield's samples lie. Row 0 is north, columns run +X and rows +Z. Samples are the corners of cells.
struct HeightGrid {
  std::uint32_t width = 0;   ///< Samples in a row.
  std::uint32_t height = 0;  ///< Rows of samples.
  double cell_x = 1;         ///< Metres from one column to the next. Above 0.
  double cell_z = 1;         ///< Metres from one row to the next. Above 0.
  double origin_x = 0;       ///< Of column 0, in metres.
  double origin_z = 0;       ///< Of row 0, in metres.

  [[nodiscard]] constexpr std::size_t size() const { return std::size_t{width} * height; }
  [[nodiscard]] constexpr std::size_t index(std::uint32_t column, std::uint32_t row) const {
    return std::size_t{row} * width + column;
  }
  [[nodiscard]] constexpr double x(double column) const { return origin_x + column * cell_x; }
  [[nodiscard]] constexpr double z(double row) const { return origin_z + row * cell_z; }
  /// With their fractions, and not limited to the grid.
  [[nodiscard]] constexpr double column(double at_x) const { return (at_x - origin_x) / cell_x; }
  [[nodiscard]] constexpr double row(double at_z) const { return (at_z - origin_z) / cell_z; }
  friend constexpr bool operator==(const HeightGrid&, const HeightGrid&) = default;
};

/// A point on the ground, as a query finds it.
struct GroundPoint {
  Vec3d position{};
  Vec3d normal{};            ///< The triangle's own, of length 1 and pointing up.
  std::uint32_t column = 0;  ///< With `row`, the north-west sample of the cell.
  std::uint32_t row = 0;
};

/// Minimum, maximum and mean leave no-data out. They are NaN if there is nothing else.
struct HeightStatistics {
  double min = 0;
  double max = 0;
  double mean = 0;
  std::uint64_t no_data = 0;
};

/// Each cell is two triangles, split along the diagonal from its south-west corner (column, row + 1) to its north-east
/// corner (column + 1, row). A triangle with a no-data corner is not there. Queries allocate nothing.
class Heightfield : public View {
 public:
  static constexpr std::string_view type_name = "heightfield";
  static constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

  Heightfield() = default;
  explicit Heightfield(Content content) : View(std::move(content)) {
    if (!is(type_name)) return;
    const auto cell = value<Vec2d>("cell_size");
    const auto origin = value<Vec2d>("origin");
    grid_ = {value<std::uint32_t>("width"), value<std::uint32_t>("height"), cell.x, cell.y, origin.x, origin.y};
    heights_ = array<float>("heights");
  }

  [[nodiscard]] const HeightGrid& grid() const { return grid_; }
  [[nodiscard]] std::uint32_t width() const { return grid_.width; }
  [[nodiscard]] std::uint32_t height() const { return grid_.height; }
  /// In metres, row after row from the north. No-data is NaN.
  [[nodiscard]] std::span<const float> heights() const { return heights_; }
  /// Column and row must be on the grid.
  [[nodiscard]] float sample(std::uint32_t column, std::uint32_t row) const {
    return heights_[grid_.index(column, row)];
  }
  [[nodiscard]] Vec3d position(std::uint32_t column, std::uint32_t row) const {
    return {grid_.x(column), sample(column, row), grid_.z(row)};
  }
  /// It reads every sample.
  [[nodiscard]] HeightStatistics statistics() const;

  /// Nothing off the grid or over no-data. A triangle's rim belongs to it.
  [[nodiscard]] std::optional<double> height_at(double x, double z) const {
    const auto facet = facet_at(x, z);
    return facet ? std::optional(facet->height(grid_.column(x), grid_.row(z))) : std::nullopt;
  }
  /// As height_at, with the normal and the cell.
  [[nodiscard]] std::optional<GroundPoint> ground_at(double x, double z) const {
    const auto facet = facet_at(x, z);
    return facet ? std::optional(point_on(*facet, x, z)) : std::nullopt;
  }
  /// Where a ray first meets the ground, from above or below, within `reach` metres. `direction` may have any length.
  /// The time taken grows with the number of cells that the ray passes over.
  [[nodiscard]] std::optional<GroundPoint> cast_ray(Vec3d from, Vec3d direction, double reach = Box::unbounded) const;

 private:
  static constexpr double rim = 1e-7;  // In cells: covers the rounding of a sample's own position.

  // The plane of one triangle, in columns and rows from its cell's north-west corner.
  struct Facet {
    std::uint32_t column, row;
    double base, per_column, per_row;

    [[nodiscard]] bool exists() const { return !std::isnan(base + per_column + per_row); }
    [[nodiscard]] double height(double at_column, double at_row) const {
      return base + per_column * (at_column - column) + per_row * (at_row - row);
    }
  };

  // A ray's passage over one family of evenly spaced lines: columns, rows or diagonals.
  struct Passage {
    double start, rate;

    [[nodiscard]] double at(double distance) const { return start + rate * distance; }
    [[nodiscard]] double line_after(double distance) const {
      if (rate == 0) return Box::unbounded;
      const double line = rate > 0 ? std::floor(at(distance)) + 1 : std::ceil(at(distance)) - 1;
      const double next = (line - start) / rate;
      return next > distance ? next : next + 1 / std::abs(rate);
    }
    // Narrows [first, last] to where the ray is between line 0 and line `end`.
    void keep_within(double end, double& first, double& last) const {
      if (rate == 0) {
        if (start < -rim || start > end + rim) last = -1;
        return;
      }
      first = (std::max)(first, (rate > 0 ? -rim - start : end + rim - start) / rate);
      last = (std::min)(last, (rate > 0 ? end + rim - start : -rim - start) / rate);
    }
  };

  [[nodiscard]] Facet facet(std::uint32_t column, std::uint32_t row, bool south_east) const {
    const double ne = sample(column + 1, row);
    const double sw = sample(column, row + 1);
    const double own = south_east ? sample(column + 1, row + 1) : sample(column, row);
    return south_east ? Facet{column, row, ne + sw - own, own - sw, own - ne}
                      : Facet{column, row, own, ne - own, sw - own};
  }
  [[nodiscard]] std::optional<Facet> facet_at(double x, double z) const {
    return facet_in_cells(grid_.column(x), grid_.row(z));
  }
  [[nodiscard]] std::optional<Facet> facet_in_cells(double column, double row) const;
  [[nodiscard]] GroundPoint point_on(const Facet& on, double x, double z) const {
    return {{x, on.height(grid_.column(x), grid_.row(z)), z},
            unit(Vec3d{-on.per_column / grid_.cell_x, 1, -on.per_row / grid_.cell_z}, {0, 1, 0}),
            on.column,
            on.row};
  }

  HeightGrid grid_;
  std::span<const float> heights_;
};

inline HeightStatistics Heightfield::statistics() const {
  HeightStatistics found{Box::unbounded, -Box::unbounded};
  for (const double each : heights_) {
    if (std::isnan(each)) {
      ++found.no_data;
    } else {
      found = {(std::min)(found.min, each), (std::max)(found.max, each), found.mean + each, found.no_data};
    }
  }
  if (found.no_data == heights_.size()) return {no_data, no_data, no_data, found.no_data};
  found.mean /= static_cast<double>(heights_.size() - found.no_data);
  return found;
}

inline std::optional<Heightfield::Facet> Heightfield::facet_in_cells(double column, double row) const {
  const double columns = width() - 1.0;
  const double rows = height() - 1.0;
  const bool on_grid = column >= -rim && column <= columns + rim && row >= -rim && row <= rows + rim;
  if (!on_grid || columns < 1 || rows < 1) return std::nullopt;
  const auto cell = [](double at, double cells) { return static_cast<std::uint32_t>(std::clamp(at, 0.0, cells - 1)); };
  const std::uint32_t own_column = cell(column, columns);
  const std::uint32_t own_row = cell(row, rows);
  const Facet own = facet(own_column, own_row, (column - own_column) + (row - own_row) > 1);
  if (own.exists()) return own;
  // The point may still lie on the rim of a neighbour.
  for (std::uint32_t r = cell(row - rim, rows); r <= cell(row + rim, rows); ++r) {
    for (std::uint32_t c = cell(column - rim, columns); c <= cell(column + rim, columns); ++c) {
      const double past_diagonal = (column - c) + (row - r) - 1;
      if (const Facet half = facet(c, r, false); past_diagonal <= rim && half.exists()) return half;
      if (const Facet half = facet(c, r, true); past_diagonal >= -rim && half.exists()) return half;
    }
  }
  return std::nullopt;
}

inline std::optional<GroundPoint> Heightfield::cast_ray(Vec3d from, Vec3d direction, double reach) const {
  const Vec3d way = unit(direction);
  if (way == Vec3d() || !std::isfinite(from.x + from.y + from.z) || !(reach >= 0)) return std::nullopt;
  const Passage columns{grid_.column(from.x), way.x / grid_.cell_x};
  const Passage rows{grid_.row(from.z), way.z / grid_.cell_z};
  const Passage diagonals{columns.start + rows.start, columns.rate + rows.rate};
  double first = 0;
  double last = (std::min)(reach, 1e15);
  columns.keep_within(width() - 1.0, first, last);
  rows.keep_within(height() - 1.0, first, last);

  // Over one triangle the ray's height above the ground is linear. Carrying it from each triangle to the next leaves
  // no crack between them for the ray to slip through.
  double above = no_data;
  while (first <= last) {
    const double next =
        (std::min)({columns.line_after(first), rows.line_after(first), diagonals.line_after(first), last});
    const double middle = (first + next) / 2;
    const auto under = facet_in_cells(columns.at(middle), rows.at(middle));
    const auto clearance = [&](double distance) {
      return under ? from.y + way.y * distance - under->height(columns.at(distance), rows.at(distance)) : no_data;
    };
    const double before = std::isnan(above) ? clearance(first) : above;
    above = clearance(next);
    if (before * above <= 0) {
      const double distance = before == 0 ? first : first + (next - first) * (before / (before - above));
      return point_on(*under, from.x + way.x * distance, from.z + way.z * distance);
    }
    if (next <= first) break;
    first = next;
  }
  return std::nullopt;
}

/// Makes a heightfield in place. Check the grid's size against Limit::samples first.
class HeightfieldBuilder {
 public:
  HeightfieldBuilder(Store& store, const HeightGrid& grid) : builder_(store, Heightfield::type_name) {
    builder_.value("width", grid.width).value("height", grid.height);
    builder_.value("cell_size", Vec2d{grid.cell_x, grid.cell_z}).value("origin", Vec2d{grid.origin_x, grid.origin_z});
    heights_ = builder_.allocate<float>("heights", grid.size());
  }

  /// Uninitialised: set every sample, row after row from the north.
  std::span<float> heights() { return heights_; }
  [[nodiscard]] Result<Heightfield> seal() const { return builder_.seal<Heightfield>(); }

 private:
  Builder builder_;
  std::span<float> heights_;
};

/// Copies `heights`, which has one for each sample of the grid.
inline Result<Heightfield> make_heightfield(Store& store, const HeightGrid& grid, std::span<const float> heights) {
  if (heights.size() != grid.size()) {
    return Error{Status::invalid, "a heightfield of " + std::to_string(grid.width) + " x " +
                                      std::to_string(grid.height) + " samples was given " +
                                      std::to_string(heights.size()) + " heights"};
  }
  HeightfieldBuilder builder(store, grid);
  std::copy(heights.begin(), heights.end(), builder.heights().begin());
  return builder.seal();
}

}  // namespace wayside
