#include <wayside/sdk/heights.hpp>

namespace wayside::sdk {

namespace {

/// Programs fill voids with the largest float or the like, and often do not say so.
constexpr double filler = 1e30;

SampleWindow cropped(const std::vector<double>& crop, std::uint32_t width, std::uint32_t height) {
  if (crop.empty()) return {0, 0, width, height};
  const auto is_count = [](double number) { return number >= 0 && number == std::floor(number); };
  if (crop.size() != 4 || !std::all_of(crop.begin(), crop.end(), is_count) || crop[2] < 1 || crop[3] < 1) {
    throw Failure({Status::invalid,
                   "parameter 'crop' must be [column, row, width, height] in whole samples, and at least 1 x 1"});
  }
  if (crop[0] + crop[2] > width || crop[1] + crop[3] > height) {
    throw Failure({Status::invalid, "parameter 'crop' ([column, row, width, height]) reaches outside the file's " +
                                        std::to_string(width) + " x " + std::to_string(height) + " samples"});
  }
  const auto part = [&](std::size_t index) { return static_cast<std::uint32_t>(crop[index]); };
  return {part(0), part(1), part(2), part(3)};
}

}  // namespace

HeightImport::HeightImport(Parameters parameters, std::uint32_t width, std::uint32_t height)
    : parameters_(std::move(parameters)), window_(cropped(parameters_.numbers("crop").values, width, height)) {}

Result<Heightfield> HeightImport::read(v1::IHost& host, const SampleUnits& units, const RowReader& read_row) const {
  const std::vector<double> given = parameters_.numbers("cell_size").values;
  const Vec2d cell = given.size() == 2 ? Vec2d{given[0], given[1]} : units.cell_size;
  if (!(cell.x > 0 && cell.y > 0 && std::isfinite(cell.x + cell.y))) {
    return failed("the cells have no usable size; give cell_size=[x, z] in metres, both above 0");
  }
  const HeightGrid grid{window_.width, window_.height, cell.x, cell.y};
  if (auto allowed = host.check_limit(Limit::samples, grid.size(), "heights"); !allowed) return allowed.error();

  const double scale = parameters_.number("height_scale", 1);
  const double offset = parameters_.number("height_offset");
  const double marked = parameters_.number("no_data", filler);
  // A file of floats holds the nearest float to the number that the user types.
  const double marked_float = std::abs(marked) < filler ? static_cast<float>(marked) : marked;

  HeightfieldBuilder builder(host, grid);
  float* height = builder.heights().data();
  std::vector<double> samples(grid.width);
  for (std::uint32_t row = 0; row < grid.height; ++row) {
    if (row % 64 == 0) host.progress(static_cast<double>(row) / grid.height, "heights").value();
    read_row(window_.column, window_.row + row, samples);
    for (const double raw : samples) {
      if (!(std::abs(raw) < filler) || raw == marked || raw == marked_float) {
        *height++ = Heightfield::no_data;
        continue;
      }
      const double metres = (raw * units.scale + units.offset) * scale + offset;
      if (!(std::abs(metres) <= std::numeric_limits<float>::max())) {
        return failed("a height in row " + std::to_string(window_.row + row) +
                      " is too large once it is scaled; check height_scale and height_offset");
      }
      *height++ = static_cast<float>(metres);
    }
  }
  return builder.seal();
}

}  // namespace wayside::sdk
