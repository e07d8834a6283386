#include "landforms.hpp"

#include <wayside/sdk/noise.hpp>

namespace wayside::terrain {

namespace {

/// The samples from `first` up to `end` along one axis.
struct Span {
  std::uint32_t first, end;
};

Span samples_between(double low, double high, std::uint32_t count) {
  const auto on_grid = [&](double at) { return static_cast<std::uint32_t>(std::clamp(at, 0.0, 1.0 * count)); };
  return {on_grid(std::ceil(low)), on_grid(std::floor(high) + 1)};
}

sdk::Fractal fractal_of(const Parameters& given) {
  return {.octaves = static_cast<int>(given.integer("octaves")), .gain = given.number("roughness")};
}

[[noreturn]] void reject_row(std::string_view parameter, std::size_t index, std::string_view rule) {
  throw Failure({Status::invalid, "row " + std::to_string(index + 1) + " of parameter '" + std::string(parameter) +
                                      "' must have " + std::string(rule)});
}

double distance_to_line(Vec2d point, Vec2d from, Vec2d to) {
  const Vec2d way = to - from;
  const double along = dot(way, way) > 0 ? std::clamp(dot(point - from, way) / dot(way, way), 0.0, 1.0) : 0;
  return length(point - from - way * along);
}

}  // namespace

void raise_hills(v1::IHost& host, const Parameters& given, const HeightGrid& grid, std::span<float> heights) {
  const Numbers hills = given.numbers("hills");
  const auto seed = static_cast<std::uint64_t>(given.integer("seed"));
  const sdk::Fractal fractal = fractal_of(given);
  for (std::size_t i = 0; i < hills.rows(); ++i) {
    const auto hill = hills.row(i);
    const Vec2d middle{hill[0], hill[1]};
    const Vec2d half{hill[2] / 2, hill[3] / 2};
    if (half.x <= 0 || half.y <= 0) reject_row("hills", i, "a width and a depth above 0");
    const Span columns = samples_between(grid.column(middle.x - half.x), grid.column(middle.x + half.x), grid.width);
    const Span rows = samples_between(grid.row(middle.y - half.y), grid.row(middle.y + half.y), grid.height);
    const double feature = std::max(half.x, half.y) / 2;
    for (std::uint32_t row = rows.first; row < rows.end; ++row) {
      host.check_cancelled().value();
      for (std::uint32_t column = columns.first; column < columns.end; ++column) {
        const Vec2d at{grid.x(column), grid.z(row)};
        const double out = length(Vec2d{(at.x - middle.x) / half.x, (at.y - middle.y) / half.y});
        if (!(out < 1)) continue;
        // Noise pushes the contours in and out, most of all half way down, which leaves the top and the foot in place.
        const double noise = sdk::fractal_noise(seed + 1, at.x / feature, at.y / feature, fractal);
        const double ragged = std::clamp(out + 1.8 * noise * out * (1 - out), 0.0, 1.0);
        heights[grid.index(column, row)] += static_cast<float>(hill[4] * (1 - ragged * ragged * (3 - 2 * ragged)));
      }
    }
  }
}

void level_flats(v1::IHost& host, const Parameters& given, const HeightGrid& grid, std::span<float> heights) {
  const Numbers flats = given.numbers("flats");
  const auto seed = static_cast<std::uint64_t>(given.integer("seed"));
  const sdk::Fractal fractal = fractal_of(given);
  const double slope = given.number("bank_slope");
  const double feature = given.number("feature_size") / 2;
  for (std::size_t i = 0; i < flats.rows(); ++i) {
    const auto flat = flats.row(i);
    if (flat[4] <= 0) reject_row("flats", i, "a width above 0");
    for (std::uint32_t row = 0; row < grid.height; ++row) {
      host.check_cancelled().value();
      for (std::uint32_t column = 0; column < grid.width; ++column) {
        const Vec2d at{grid.x(column), grid.z(row)};
        const double away = distance_to_line(at, {flat[0], flat[1]}, {flat[2], flat[3]}) - flat[4] / 2;
        const double usual = std::max(away, 0.0) * slope;
        float& height = heights[grid.index(column, row)];
        if (std::abs(height - flat[5]) <= usual / 2) continue;
        const double noise = sdk::fractal_noise(seed + 2, at.x / feature, at.y / feature, fractal);
        const double most = usual * std::clamp(1 + 1.5 * noise, 0.5, 1.5);
        height = static_cast<float>(std::clamp<double>(height, flat[5] - most, flat[5] + most));
      }
    }
  }
}

}  // namespace wayside::terrain
