// One cell of the ground, which beyond its edge goes on at the height of that edge. Points are in columns and rows.
#pragma once

#include <wayside/sdk/terrain.hpp>

namespace wayside::sdk::geometry {

inline Vec2d to_cells(const HeightGrid& grid, Vec2d at) { return {grid.column(at.x), grid.row(at.y)}; }

/// Cell -1 stands for everything before the first sample, and the cell of the last sample for everything after it.
inline std::int64_t cell_at(double at, std::uint32_t samples) {
  return at >= 0 ? static_cast<std::int64_t>(std::min(at, samples - 1.0)) : -1;
}

inline std::uint32_t sample_at(std::int64_t line, std::uint32_t samples) {
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(line, 0, samples - 1));
}

class Cell {
 public:
  Cell(const Heightfield& ground, std::int64_t column, std::int64_t row)
      : ground_(ground),
        corner_{static_cast<double>(column), static_cast<double>(row)},
        columns_{sample_at(column, ground.width()), sample_at(column + 1, ground.width())},
        rows_{sample_at(row, ground.height()), sample_at(row + 1, ground.height())} {
    for (std::size_t i = 0; i < 4; ++i) heights_[i] = ground.sample(columns_[i % 2], rows_[i / 2]);
  }

  [[nodiscard]] bool is_planar() const { return heights_[0] + heights_[3] == heights_[1] + heights_[2]; }
  [[nodiscard]] bool has_north_west() const { return !std::isnan(heights_[0] + heights_[1] + heights_[2]); }
  [[nodiscard]] bool has_south_east() const { return !std::isnan(heights_[1] + heights_[2] + heights_[3]); }
  [[nodiscard]] double past_diagonal(Vec2d at) const { return (at.x - corner_.x) + (at.y - corner_.y) - 1; }

  /// NaN over no-data, but not on its rim.
  [[nodiscard]] double height(Vec2d at) const {
    const auto shares = weights(at);
    double sum = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      if (shares[i] > 1e-8 || !std::isnan(heights_[i])) sum += shares[i] * heights_[i];
    }
    return sum;
  }
  /// The same as the terrain's mesh has there.
  [[nodiscard]] Vec3f normal(Vec2d at) const {
    const auto shares = weights(at);
    Vec3f sum;
    for (std::size_t i = 0; i < 4; ++i) {
      if (shares[i] < 1e-6) continue;
      sum = sum + smooth_normal(ground_, columns_[i % 2], rows_[i / 2]) * static_cast<float>(shares[i]);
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

  const Heightfield& ground_;
  Vec2d corner_;
  std::array<std::uint32_t, 2> columns_, rows_;
  std::array<double, 4> heights_{};
};

}  // namespace wayside::sdk::geometry
