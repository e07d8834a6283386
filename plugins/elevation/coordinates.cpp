#include "coordinates.hpp"

#include <cpl_error.h>
#include <cpl_string.h>
#include <ogr_srs_api.h>

#include <wayside/sdk/text.hpp>

#include "units.hpp"

namespace wayside::elevation {

namespace {

OGRSpatialReferenceH coordinate_system(v1::IHost& host, GDALDatasetH dataset, const std::string& projection) {
  if (OGRSpatialReferenceH own = GDALGetSpatialRef(dataset)) return OSRClone(own);
  VSIStatBufL status;
  if (VSIStatL(projection.c_str(), &status) != 0) return nullptr;
  CPLStringList lines(CSLLoad(projection.c_str()));
  OGRSpatialReferenceH system = OSRNewSpatialReference(nullptr);
  if (!lines.empty() && OSRImportFromESRI(system, lines.List()) == OGRERR_NONE) return system;
  // That knows only the first version of well-known text.
  std::string joined;
  for (int i = 0; i < lines.size(); ++i) joined += lines[i];
  if (char* text = joined.data(); OSRImportFromWkt(system, &text) == OGRERR_NONE) return system;
  OSRRelease(system);
  host.error("the .prj file beside it holds no coordinate system that can be read; it is ignored");
  return nullptr;
}

/// GDAL skips this line of an ArcInfo projection file.
std::string z_units(const std::string& projection) {
  VSIStatBufL status;
  if (VSIStatL(projection.c_str(), &status) != 0) return {};
  const CPLStringList lines(CSLLoad(projection.c_str()));
  for (int i = 0; i < lines.size(); ++i) {
    if (auto units = z_units_in(sdk::to_lower(lines[i]))) return *std::move(units);
  }
  return {};
}

/// Empty if any of the points has no longitude and latitude.
std::vector<Vec2d> in_wgs84(OGRSpatialReferenceH system, std::vector<Vec2d> points) {
  using System = std::unique_ptr<void, void (*)(OGRSpatialReferenceH)>;
  const System from(OSRClone(system), OSRRelease);
  const System to(OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG), OSRRelease);
  for (const System* each : {&from, &to}) OSRSetAxisMappingStrategy(each->get(), OAMS_TRADITIONAL_GIS_ORDER);
  const std::unique_ptr<void, void (*)(OGRCoordinateTransformationH)> transformation(
      OCTNewCoordinateTransformation(from.get(), to.get()), OCTDestroyCoordinateTransformation);
  if (!transformation) return {};
  for (Vec2d& point : points) {
    if (OCTTransform(transformation.get(), 1, &point.x, &point.y, nullptr) == 0) return {};
    if (!std::isfinite(point.x + point.y)) return {};
  }
  return points;
}

/// Whether the coordinates are longitude and latitude on WGS 84 as they stand.
bool is_wgs84(OGRSpatialReferenceH system) {
  const char* datum = OSRGetAttrValue(system, "DATUM", 0);
  return OSRIsGeographic(system) != 0 && datum != nullptr && std::string_view(datum) == SRS_DN_WGS84 &&
         OSRGetPrimeMeridian(system, nullptr) == 0 && std::abs(OSRGetAngularUnits(system, nullptr) - degree) < 1e-12;
}

}  // namespace

std::string well_known_text(OGRSpatialReferenceH system, const std::string& dialect) {
  const std::string format = "FORMAT=" + dialect;
  const std::array<const char*, 3> options{format.c_str(), "MULTILINE=NO", nullptr};
  char* text = nullptr;
  const OGRErr error = OSRExportToWktEx(system, &text, options.data());
  const std::unique_ptr<char, void (*)(void*)> owner(text, VSIFree);
  return error == OGRERR_NONE ? sdk::name_to_utf8(text) : "";
}

Coordinates::Coordinates(v1::IHost& host, GDALDatasetH dataset, const std::string& projection)
    : placed_(GDALGetGeoTransform(dataset, transform_.data()) == CE_None &&
              transform_ != std::array<double, 6>{0, 1, 0, 0, 0, 1}),
      system_(coordinate_system(host, dataset, projection), OSRRelease),
      z_units_(z_units(projection)) {
  // These drivers give the northern row first, but can say that it is the southern.
  const std::string_view driver = GDALGetDriverShortName(GDALGetDatasetDriver(dataset));
  if (driver == "Terragen" || driver == "HF2") transform_[5] = -std::abs(transform_[5]);
}

Vec2d Coordinates::ground_scale(v1::IHost& host, double north) const {
  OGRSpatialReferenceH system = system_.get();
  if (system == nullptr) {
    return looks_like_degrees(corner(), transform_[1]) ? assume_degrees(host, north) : Vec2d{1, 1};
  }
  if (OSRIsGeographic(system) != 0) {
    const double radians = OSRGetAngularUnits(system, nullptr);
    return metres_per_radian(north * radians, OSRGetSemiMajor(system, nullptr), OSRGetSemiMinor(system, nullptr)) *
           radians;
  }
  double metres = OSRGetLinearUnits(system, nullptr);
  // Its metres are true only on the equator, and twice too many at 60 degrees.
  if (const char* name = OSRGetName(system); name != nullptr && is_web_mercator(name))
    metres /= std::cosh(north * metres / wgs84_radius);
  return {metres, metres};
}

Vec2d Coordinates::cell_size(v1::IHost& host, Vec2d at) const {
  if (!placed_) return {1, 1};
  if (transform_[2] != 0 || transform_[4] != 0) {
    host.warn("the grid is turned against its coordinate system; it was read as it is stored, so row 0 is not north");
  }
  const Vec2d scale = ground_scale(host, transform_[3] + at.x * transform_[4] + at.y * transform_[5]);
  return {length(Vec2d{transform_[1] * scale.x, transform_[4] * scale.y}),
          length(Vec2d{transform_[2] * scale.x, transform_[5] * scale.y})};
}

std::optional<sdk::Georeference> Coordinates::georeference(const HeightGrid& grid, Vec2d first) const {
  const Vec2d per_column{transform_[1], transform_[4]};
  const Vec2d per_row{transform_[2], transform_[5]};
  const Vec2d start = corner() + per_column * first.x + per_row * first.y;
  sdk::Georeference place = sdk::georeference_of_grid(grid, start, runs_westwards() ? -per_column : per_column,
                                                      runs_northwards() ? -per_row : per_row);
  const auto& [north_west, north_east, south_west] = place.coordinates;
  if (!placed_ || !std::isnormal(cross(north_east - north_west, south_west - north_west))) return std::nullopt;

  // A system that PROJ cannot relate to the Earth, such as a building site's, still gives good heights.
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  if (system_) place.system = well_known_text(system_.get(), "WKT2_2018");
  if (system_ ? is_wgs84(system_.get()) : looks_like_degrees(corner(), transform_[1])) {
    place.degrees = sdk::lattice_coordinates(place, 2);
  } else if (system_) {
    place.degrees = in_wgs84(system_.get(), sdk::lattice_coordinates(place, lattice_side));
  }
  return place;
}

double Coordinates::height_unit(v1::IHost& host, GDALRasterBandH band) const {
  std::string name = sdk::to_lower(GDALGetRasterUnitType(band));
  if (name.empty()) {
    if (system_ && OSRIsVertical(system_.get()) != 0) return OSRGetTargetLinearUnits(system_.get(), "VERT_CS", nullptr);
    if (const auto per_metre = sdk::parse_number(z_units_); per_metre > 0) return 1 / *per_metre;
    name = z_units_;
  }
  return metres_in(host, name);
}

}  // namespace wayside::elevation
