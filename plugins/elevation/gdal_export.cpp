// What GDAL writes: a GeoTIFF, in its memory file system, and ESRI's dialect of well-known text.
#include <cpl_error.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <ogr_srs_api.h>

#include "coordinates.hpp"
#include "drivers.hpp"
#include "export.hpp"
#include "sidecars.hpp"

namespace wayside::elevation {

namespace {

using ParsedSystem = std::unique_ptr<void, void (*)(OGRSpatialReferenceH)>;

/// Null if it makes no sense.
ParsedSystem parse_system(const std::string& text) {
  ParsedSystem system(OSRNewSpatialReference(nullptr), OSRRelease);
  std::string safe = checked_system(text);
  if (char* start = safe.data(); OSRImportFromWkt(system.get(), &start) != OGRERR_NONE) return {nullptr, OSRRelease};
  OSRSetAxisMappingStrategy(system.get(), OAMS_TRADITIONAL_GIS_ORDER);
  return system;
}

/// A folder of GDAL's memory file system, which the whole process shares. Its address makes its name unique.
class MemoryFolder {
 public:
  MemoryFolder() : path_("/vsimem/wayside-" + std::to_string(reinterpret_cast<std::uintptr_t>(this))) {}
  MemoryFolder(const MemoryFolder&) = delete;
  MemoryFolder& operator=(const MemoryFolder&) = delete;
  ~MemoryFolder() { VSIRmdirRecursive(path_.c_str()); }

  [[nodiscard]] std::string path(std::string_view name) const { return (path_ + '/').append(name); }
  /// Empty if there is no such file.
  [[nodiscard]] std::string_view read(std::string_view name) const {
    vsi_l_offset size = 0;
    const GByte* data = VSIGetMemFileBuffer(path(name).c_str(), &size, 0);
    return data != nullptr ? std::string_view(reinterpret_cast<const char*>(data), size) : "";
  }

 private:
  std::string path_;
};

void require_written(bool done) {
  if (!done) throw Failure(failed(std::string("the GeoTIFF cannot be made: ") + CPLGetLastErrorMsg()));
}

void write_place(v1::IHost& host, GDALDatasetH dataset, const sdk::gis::RasterPlace& place) {
  require_written(GDALSetGeoTransform(dataset, place.transform().data()) == CE_None);
  if (place.system.empty()) return;
  if (const ParsedSystem system = parse_system(place.system)) {
    require_written(GDALSetSpatialRef(dataset, system.get()) == CE_None);
  } else {
    host.warn("the terrain's coordinate system is no well-known text that GDAL reads, so the file names none");
  }
}

void write_heights(v1::IHost& host, GDALRasterBandH band, const Heightfield& ground) {
  require_written(GDALSetRasterNoDataValue(band, Heightfield::no_data) == CE_None);
  require_written(GDALSetRasterUnitType(band, "metre") == CE_None);
  const auto width = static_cast<int>(ground.width());
  for (std::uint32_t row = 0; row < ground.height(); ++row) {
    if (row % 64 == 0) host.progress(static_cast<double>(row) / ground.height(), "heights").value();
    // One function reads and writes, so it takes no const.
    auto* heights = const_cast<float*>(&ground.heights()[ground.grid().index(0, row)]);
    require_written(GDALRasterIO(band, GF_Write, 0, static_cast<int>(row), width, 1, heights, width, 1, GDT_Float32, 0,
                                 0) == CE_None);
  }
}

}  // namespace

Result<Bytes> write_geotiff(v1::IHost& host, const Heightfield& ground, std::string_view path) {
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  const MemoryFolder folder;
  const std::array<const char*, 4> options{"COMPRESS=DEFLATE", "PREDICTOR=3", "BIGTIFF=IF_SAFER", nullptr};
  std::unique_ptr<void, void (*)(GDALDatasetH)> dataset(
      GDALCreate(GDALGetDriverByName(driver_for(Format::geotiff).name), folder.path("out.tif").c_str(),
                 static_cast<int>(ground.width()), static_cast<int>(ground.height()), 1, GDT_Float32, options.data()),
      [](GDALDatasetH open) { GDALClose(open); });
  require_written(dataset != nullptr);
  write_place(host, dataset.get(), sdk::gis::raster_place(host, ground));
  write_heights(host, GDALGetRasterBand(dataset.get(), 1), ground);
  CPLErrorReset();
  dataset.reset();
  require_written(CPLGetLastErrorType() < CE_Failure);

  // GDAL puts a coordinate system there if GeoTIFF's keys cannot hold it.
  std::vector<sdk::gis::Companion> companions;
  if (const std::string_view more = folder.read("out.tif.aux.xml"); !more.empty()) {
    companions.push_back({std::string(file_name(path)) + ".aux.xml", std::string(more)});
  }
  return sdk::gis::with_companions(host, folder.read("out.tif"), companions);
}

std::string as_projection_file(const std::string& system) {
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  const ParsedSystem parsed = parse_system(system);
  if (!parsed) return system;
  // ESRI's dialect has no place for a shift to WGS 84.
  const bool shifted = system.starts_with("BOUNDCRS") || system.find("TOWGS84") != std::string::npos;
  const std::string text = well_known_text(parsed.get(), shifted ? "WKT1" : "WKT1_ESRI");
  return text.empty() ? system : text;
}

}  // namespace wayside::elevation
