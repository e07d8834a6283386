// What the exporters of heightfields and of GeoJSON share, so that their files lie over one another in a GIS.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/sdk/georeference.hpp>

namespace wayside::sdk::gis {

/// Longitude and latitude on WGS 84.
inline constexpr std::string_view wgs84_system =
    R"(GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],)"
    R"(UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]])";
/// The coordinate system of content that lies nowhere on the Earth: metres east and north, which are x and -z.
inline constexpr std::string_view own_system =
    R"(LOCAL_CS["Wayside",UNIT["metre",1],AXIS["Easting",EAST],AXIS["Northing",NORTH]])";
/// Whether well-known text of any version names that system.
bool is_own_system(std::string_view system);
/// For coordinates of no named system, in a file that must name one.
inline constexpr std::string_view unknown_system =
    R"(LOCAL_CS["Unknown",UNIT["metre",1],AXIS["Easting",EAST],AXIS["Northing",NORTH]])";

/// The georeference under which a terrain is written: its own, with any system of heights in feet taken off, or else
/// one in own_system.
Georeference written_georeference(const Heightfield& ground);

/// A heightfield's samples as the pixels of a raster, in the coordinates of `system`.
struct RasterPlace {
  Vec2d corner;  ///< The outer corner of the first pixel, half a cell from its sample.
  Vec2d per_column;
  Vec2d per_row;
  std::string system;     ///< Well-known text. Empty if it is unknown.
  bool is_wgs84 = false;  ///< The coordinates are longitude and latitude on WGS 84.

  /// Whether columns run due east and rows due south, as the simpler formats need.
  [[nodiscard]] bool is_upright() const;
  /// GDAL's six numbers.
  [[nodiscard]] std::array<double, 6> transform() const;
};
RasterPlace raster_place(v1::IHost& host, const Heightfield& ground);

/// A heightfield, or the first one among a world's layers. It declines a world that has none.
Result<Heightfield> terrain_to_export(v1::IHost& host, const Content& content);

/// A file to be written beside an exporter's output.
struct Companion {
  std::string name;  ///< Without a folder.
  std::string text;
};
Result<Bytes> with_companions(v1::IHost& host, std::string_view output, std::span<const Companion> companions);

}  // namespace wayside::sdk::gis
