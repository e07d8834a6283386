// From heights to samples of 16 bits.
#include <wayside/sdk/number_text.hpp>

#include "export.hpp"

namespace wayside::heightmap {

namespace {

/// The heights at the samples 0 and 65535 that lose least. The lowest height gets the sample `first`.
Vec2d fitted_range(const Heightfield& ground, const HeightStatistics& heights, double first) {
  if (std::isnan(heights.min)) return {0, 1};
  double step = std::max(heights.max - heights.min, 0.0) / (top_level - first);
  if (step == 0) step = 1.0 / 128;
  // Whole metres, as most elevation files have, come back exactly from steps of a power of two.
  const auto is_whole = [](float height) { return std::isnan(height) || height == std::floor(height); };
  if (step <= 1 && std::all_of(ground.heights().begin(), ground.heights().end(), is_whole)) {
    step = std::exp2(std::ceil(std::log2(step)));
  }
  const double low = heights.min - first * step;
  return {low, low + top_level * step};
}

}  // namespace

Levels to_levels(v1::IHost& host, const Heightfield& ground, const std::vector<double>& range) {
  if (!range.empty() && !(range.size() == 2 && range[0] < range[1] && std::isfinite(range[1] - range[0]))) {
    throw Failure({Status::invalid, "parameter 'height_range' must be [lowest, highest] in metres, the lowest first"});
  }
  const HeightStatistics heights = ground.statistics();
  const double first = heights.no_data > 0 ? 1 : 0;
  const Legend legend{ground.grid(), range.empty() ? fitted_range(ground, heights, first) : Vec2d{range[0], range[1]},
                      heights.no_data > 0, sdk::georeference_of(ground)};
  const double step = legend.step();
  std::vector<std::uint16_t> samples;
  samples.reserve(ground.heights().size());
  std::size_t outside = 0;
  for (const float height : ground.heights()) {
    if (samples.size() % 65536 == 0) host.check_cancelled().value();
    const double level = step > 0 ? std::round((height - legend.height_range.x) / step) : first;
    if (level < 0 || level > top_level) ++outside;
    samples.push_back(std::isnan(height) ? 0 : static_cast<std::uint16_t>(std::clamp(level, first, top_level)));
  }
  if (outside > 0) {
    host.warn(std::to_string(outside) + " heights lie outside 'height_range', and are cut off; all lie within [" +
              sdk::number_text(std::floor(heights.min)) + ", " + sdk::number_text(std::ceil(heights.max)) + "]");
  }
  return {legend, std::move(samples)};
}

}  // namespace wayside::heightmap
