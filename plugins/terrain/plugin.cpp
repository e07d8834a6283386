// The `terrain` generator: fractal noise, stretched to the heights that were asked for, with hills and flats put in.
#include <wayside/heightfield.hpp>
#include <wayside/plugin.hpp>
#include <wayside/sdk/noise.hpp>

#include "landforms.hpp"

namespace wayside::terrain {

namespace {

/// Moves the lowest of `heights` to `base` and the highest to `base + relief`.
void stretch(std::span<float> heights, double base, double relief) {
  const auto [lowest, highest] = std::minmax_element(heights.begin(), heights.end());
  const double low = *lowest;
  const double range = *highest - low;
  for (float& height : heights) height = static_cast<float>(base + (range > 0 ? (height - low) / range * relief : 0));
}

/// 1 in the middle of `count` samples, and 0 at both ends.
double dome(std::uint32_t index, std::uint32_t count) {
  const double off_center = count > 1 ? 2.0 * index / (count - 1) - 1 : 0;
  const double squared = off_center * off_center;
  return 1 - squared * squared;
}

void sink_edges(std::span<float> heights, const HeightGrid& grid, double depth) {
  stretch(heights, 0, 1);
  for (std::uint32_t row = 0; row < grid.height; ++row) {
    for (std::uint32_t column = 0; column < grid.width; ++column) {
      const double inland = dome(column, grid.width) * dome(row, grid.height);
      heights[grid.index(column, row)] *= static_cast<float>(1 - depth * (1 - inland));
    }
  }
}

}  // namespace

class Terrain final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const Parameters& given = request.parameters;
    const std::vector<double> cell = given.numbers("cell_size").values;
    const HeightGrid grid{static_cast<std::uint32_t>(given.integer("width")),
                          static_cast<std::uint32_t>(given.integer("height")), cell.at(0), cell.at(1)};
    host.check_limit(Limit::samples, grid.size(), "heights").value();
    const auto seed = static_cast<std::uint64_t>(given.integer("seed"));
    const sdk::Fractal fractal{.octaves = static_cast<int>(given.integer("octaves")),
                               .gain = given.number("roughness")};
    const double feature = given.number("feature_size");

    HeightfieldBuilder builder(host, grid);
    const std::span<float> heights = builder.heights();
    for (std::uint32_t row = 0; row < grid.height; ++row) {
      host.progress(static_cast<double>(row) / grid.height, "noise").value();
      for (std::uint32_t column = 0; column < grid.width; ++column) {
        heights[grid.index(column, row)] =
            static_cast<float>(sdk::fractal_noise(seed, grid.x(column) / feature, grid.z(row) / feature, fractal));
      }
    }
    if (const double depth = given.number("island"); depth > 0) sink_edges(heights, grid, depth);
    stretch(heights, given.number("base"), given.number("relief"));
    raise_hills(host, given, grid, heights);
    level_flats(host, given, grid, heights);
    if (!given.contains("sea_level")) return builder.seal();
    return Builder(host, *builder.seal()).value("sea_level", given.number("sea_level")).seal();
  }
};

}  // namespace wayside::terrain

WAYSIDE_PLUGIN(wayside::terrain::Terrain)
