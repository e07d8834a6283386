// Turning the samples of a file into a heightfield, under the parameters that all heightfield loaders share:
// cell_size, height_scale, height_offset, no_data and crop.
#pragma once

#include <functional>

#include <wayside/heightfield.hpp>
#include <wayside/ihost.hpp>

namespace wayside::sdk {

/// A rectangle of a file's samples.
struct SampleWindow {
  std::uint32_t column = 0;  ///< With `row`, its north-west sample.
  std::uint32_t row = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

/// What a file says about its own samples.
struct SampleUnits {
  Vec2d cell_size{1, 1};  ///< Metres from column to column, and from row to row.
  double scale = 1;       ///< Metres for each raw unit.
  double offset = 0;      ///< The height of raw 0, in metres.
};

/// Makes a heightfield from a file's samples, under those shared parameters.
class HeightImport {
 public:
  /// Fills `raw` with a row's samples from `column` eastwards. No-data is NaN.
  using RowReader = std::function<void(std::uint32_t column, std::uint32_t row, std::span<double> raw)>;

  /// For a file of `width` x `height` samples. Throws Failure if the crop does not lie within it.
  HeightImport(Parameters parameters, std::uint32_t width, std::uint32_t height);

  /// The samples that will be read.
  [[nodiscard]] const SampleWindow& window() const { return window_; }
  /// Whether the user's cell size replaces that of the file.
  [[nodiscard]] bool has_cell_size() const { return parameters_.contains("cell_size"); }

  /// Reads the window from north to south, within the host's limits. Its north-west sample lies at the origin. A raw
  /// value of 1e30 or more either way is no-data, marked or not.
  Result<Heightfield> read(v1::IHost& host, const SampleUnits& units, const RowReader& read_row) const;

 private:
  Parameters parameters_;
  SampleWindow window_;
};

}  // namespace wayside::sdk
