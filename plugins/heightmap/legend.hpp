// The file NAME.toml beside a heightmap NAME, which says what its bare samples mean.
#pragma once

#include <wayside/sdk/georeference.hpp>
#include <wayside/sdk/heights.hpp>

namespace wayside::heightmap {

/// The highest sample of 16 bits.
constexpr double top_level = 65535;

struct Legend {
  HeightGrid grid;
  Vec2d height_range;  ///< The metres at the samples 0 and 65535.
  bool zero_is_no_data = false;
  std::optional<sdk::Georeference> place;

  [[nodiscard]] double step() const { return (height_range.y - height_range.x) / top_level; }
};

std::string legend_text(const Legend& legend);

/// Nothing if there is no such file beside `source`. Throws Failure if it makes no sense.
std::optional<Legend> find_legend(v1::IHost& host, const std::string& source);

/// A source's samples.
struct Samples {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  bool has_16_bits = false;
  sdk::HeightImport::RowReader read_row;
};

/// Scales and places them as the parameters say, and the legend if there is one.
Result<Heightfield> read_samples(v1::IHost& host, const Request& request, const Samples& samples,
                                 const std::optional<Legend>& legend);

}  // namespace wayside::heightmap
