#include "dataset.hpp"

#include <cpl_conv.h>
#include <cpl_error.h>

#include "coordinates.hpp"
#include "drivers.hpp"
#include "placing.hpp"
#include "srtm.hpp"
#include "staging.hpp"

namespace wayside::elevation {

namespace {

/// Collects what GDAL says on this thread, which it would otherwise print.
class Complaints {
 public:
  explicit Complaints(const Staging& staging) : staging_(staging) { CPLPushErrorHandlerEx(collect, this); }
  Complaints(const Complaints&) = delete;
  Complaints& operator=(const Complaints&) = delete;
  ~Complaints() { CPLPopErrorHandler(); }

  /// `what` went wrong, for the first reason that GDAL gave.
  [[nodiscard]] Error failure(const std::string& what) const {
    return failed(first_error_.empty() ? what : what + ": " + staging_.in_users_terms(first_error_));
  }
  void report(v1::IHost& host) const {
    for (const std::string& message : messages_) host.warn(staging_.in_users_terms(message));
  }
  void forget_errors() { first_error_.clear(); }

 private:
  static constexpr std::size_t most = 10;

  // GDAL calls this from C code, which no exception may cross.
  static void collect(CPLErr severity, CPLErrorNum /*number*/, const char* message) noexcept try {
    auto& self = *static_cast<Complaints*>(CPLGetErrorHandlerUserData());
    if (severity >= CE_Failure && self.first_error_.empty()) self.first_error_ = message;
    if (severity >= CE_Warning && self.messages_.size() < most) self.messages_.emplace_back(message);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): only the message is lost.
  }

  const Staging& staging_;
  std::string first_error_;
  std::vector<std::string> messages_;
};

using Dataset = std::unique_ptr<void, void (*)(GDALDatasetH)>;

Dataset open(const Staging& staging, Format format) {
  // An embedder may have registered every driver, so the one to use is named.
  const std::array<const char*, 2> allowed{driver_for(format).name, nullptr};
  const bool guesses_type = format == Format::ascii_grid || format == Format::grass_text;
  const std::array<const char*, 2> options{guesses_type ? "DATATYPE=Float64" : nullptr, nullptr};
  return {GDALOpenEx(staging.path().c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY | GDAL_OF_INTERNAL, allowed.data(),
                     options.data(), nullptr),
          [](GDALDatasetH dataset) { GDALClose(dataset); }};
}

/// GDAL unpacks a whole block, of every band, however small the crop is.
void check_blocks(v1::IHost& host, GDALRasterBandH band, int bands) {
  int width = 0;
  int height = 0;
  GDALGetBlockSize(band, &width, &height);
  const auto samples = static_cast<std::uint64_t>(std::min(1e18, 1.0 * width * height * bands));
  const auto sample_bytes = static_cast<std::uint64_t>(GDALGetDataTypeSizeBytes(GDALGetRasterDataType(band)));
  host.check_limit(Limit::samples, samples, "samples in one block").value();
  host.check_limit(Limit::file_bytes, samples * sample_bytes, "unpacked bytes in one block").value();
}

Result<GDALRasterBandH> choose_band(v1::IHost& host, GDALDatasetH dataset, const Parameters& parameters) {
  const int count = GDALGetRasterCount(dataset);
  const auto number = static_cast<int>(parameters.integer("band", 1));
  if (number > count) return failed("there is no band " + std::to_string(number) + " in " + std::to_string(count));
  GDALRasterBandH band = GDALGetRasterBand(dataset, number);
  const GDALColorInterp meaning = GDALGetRasterColorInterpretation(band);
  if (!parameters.contains("band") && (meaning == GCI_RedBand || meaning == GCI_PaletteIndex)) {
    return failed("this is a colour picture, not elevation; to take heights from it all the same, give band=1");
  }
  if (GDALDataTypeIsComplex(GDALGetRasterDataType(band)) != 0) return failed("its samples are complex numbers");
  check_blocks(host, band, count);
  if ((GDALGetMaskFlags(band) & GMF_PER_DATASET) != 0) check_blocks(host, GDALGetMaskBand(band), 1);
  return band;
}

/// GDAL takes what an ENVI grid lacks for zeros.
void check_envi_size(GDALDatasetH dataset, GDALRasterBandH band, std::size_t size) {
  const char* skipped = GDALGetMetadataItem(dataset, "header_offset", "ENVI");
  const double samples = 1.0 * GDALGetRasterXSize(dataset) * GDALGetRasterYSize(dataset) * GDALGetRasterCount(dataset);
  const double needed =
      samples * GDALGetDataTypeSizeBytes(GDALGetRasterDataType(band)) + (skipped != nullptr ? CPLAtof(skipped) : 0);
  if (static_cast<double>(size) >= needed) return;
  throw Failure(failed("the file is cut off: it has fewer samples than its .hdr says", Location::at_byte(size)));
}

/// GDAL spreads the finest step between two points over all of them, so a few lines can make a grid of any size.
void check_xyz_size(GDALDatasetH dataset, std::size_t size) {
  const int columns = GDALGetRasterXSize(dataset);
  const int rows = GDALGetRasterYSize(dataset);
  if (1.0 * columns * rows <= std::max(1e6, 100.0 * static_cast<double>(size))) return;
  throw Failure(failed("its points fill almost none of the " + std::to_string(columns) + " x " + std::to_string(rows) +
                       " grid that they lie on; remove any stray point, or make a grid of them, as with gdal_grid"));
}

/// A band's rows, turned so that row 0 is north and column 0 west, with NaN for no-data.
class Rows {
 public:
  Rows(GDALRasterBandH band, const Coordinates& place, const Complaints& complaints)
      : band_(band), place_(place), complaints_(complaints) {
    int marked = 0;
    const double value = GDALGetRasterNoDataValue(band, &marked);
    const GDALDataType type = GDALGetRasterDataType(band);
    if (marked != 0) {
      no_data_ = type == GDT_Float32 ? GDALAdjustValueToDataType(type, value, nullptr, nullptr) : value;
    } else if (type == GDT_Int16) {
      no_data_ = INT16_MIN;  // SRTM's void, which files made from it keep but often do not mark.
    }
    const char* kind = GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE");
    signed_bytes_ = type == GDT_Byte && kind != nullptr && std::string_view(kind) == "SIGNEDBYTE";
    if ((GDALGetMaskFlags(band) & GMF_PER_DATASET) != 0) mask_ = GDALGetMaskBand(band);
  }

  /// Where the file stores a column and row.
  [[nodiscard]] Vec2d stored(Vec2d at) const {
    return {place_.runs_westwards() ? GDALGetRasterBandXSize(band_) - at.x : at.x,
            place_.runs_northwards() ? GDALGetRasterBandYSize(band_) - at.y : at.y};
  }

  void read(std::uint32_t column, std::uint32_t row, std::span<double> raw) {
    const Vec2d first = stored({1.0 * column, 1.0 * row});
    const Vec2d last = stored({static_cast<double>(column + raw.size()), row + 1.0});
    const auto fetch = [&](GDALRasterBandH band, void* into, GDALDataType type) {
      const auto width = static_cast<int>(raw.size());
      if (GDALRasterIO(band, GF_Read, static_cast<int>(std::min(first.x, last.x)),
                       static_cast<int>(std::min(first.y, last.y)), width, 1, into, width, 1, type, 0, 0) != CE_None) {
        throw Failure(complaints_.failure("row " + std::to_string(row) + " is damaged or missing"));
      }
    };
    fetch(band_, raw.data(), GDT_Float64);
    valid_.resize(raw.size(), 1);
    if (mask_ != nullptr) fetch(mask_, valid_.data(), GDT_Byte);
    for (std::size_t i = 0; i < raw.size(); ++i) {
      if (signed_bytes_ && raw[i] > INT8_MAX) raw[i] -= 256;
      if (raw[i] == no_data_ || valid_[i] == 0) raw[i] = Heightfield::no_data;
    }
    if (place_.runs_westwards()) std::reverse(raw.begin(), raw.end());
  }

 private:
  GDALRasterBandH band_;
  GDALRasterBandH mask_ = nullptr;
  const Coordinates& place_;
  const Complaints& complaints_;
  double no_data_ = Heightfield::no_data;
  bool signed_bytes_ = false;  // GDAL gives them as unsigned, before its version 3.7.
  std::vector<std::uint8_t> valid_;
};

}  // namespace

Result<Heightfield> read_dataset(v1::IHost& host, const Request& request, Format format) {
  const Parameters& parameters = request.parameters;
  const Staging staging(host, request, format);
  Complaints complaints(staging);
  const Dataset dataset = open(staging, format);
  if (!dataset) {
    return complaints.failure(std::string("it cannot be read as ") + driver_for(format).format);
  }
  GDALRasterBandH band = *choose_band(host, dataset.get(), parameters);
  if (format == Format::envi) check_envi_size(dataset.get(), band, staging.size());
  if (format == Format::xyz) check_xyz_size(dataset.get(), staging.size());
  const sdk::HeightImport heights(parameters, static_cast<std::uint32_t>(GDALGetRasterBandXSize(band)),
                                  static_cast<std::uint32_t>(GDALGetRasterBandYSize(band)));
  const Coordinates place(host, dataset.get(), staging.path().substr(0, staging.path().rfind('.')) + ".prj");
  Rows rows(band, place, complaints);

  const double unit = place.height_unit(host, band);
  sdk::SampleUnits units{.scale = GDALGetRasterScale(band, nullptr) * unit,
                         .offset = GDALGetRasterOffset(band, nullptr) * unit};
  const sdk::SampleWindow& window = heights.window();
  if (!heights.has_cell_size()) {
    units.cell_size =
        place.cell_size(host, rows.stored({window.column + window.width / 2.0, window.row + window.height / 2.0}));
    if (!staging.is_located()) warn_of_unplaced_tile(host);
  }
  complaints.forget_errors();
  auto ground = heights.read(host, units, [&](std::uint32_t column, std::uint32_t row, std::span<double> raw) {
    rows.read(column, row, raw);
  });
  complaints.report(host);
  if (!ground || !staging.is_located()) return ground;
  const auto georeference = place.georeference(ground->grid(), rows.stored({window.column + 0.5, window.row + 0.5}));
  if (!georeference) return ground;
  return placed(host, *ground, *georeference, parameters);
}

}  // namespace wayside::elevation
