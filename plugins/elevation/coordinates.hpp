// What a dataset's coordinates and units come to in metres, and where on the Earth they lie.
#pragma once

#include <gdal.h>

#include <wayside/sdk/georeference.hpp>
#include <wayside/sdk/heights.hpp>

namespace wayside::elevation {

/// On one line, in a dialect such as "WKT1". Empty if that cannot describe the system.
std::string well_known_text(OGRSpatialReferenceH system, const std::string& dialect);

class Coordinates {
 public:
  /// `projection` is the path of a .prj file, for a dataset that names no coordinate system of its own.
  Coordinates(v1::IHost& host, GDALDatasetH dataset, const std::string& projection);

  [[nodiscard]] bool runs_westwards() const { return placed_ && transform_[1] < 0; }
  [[nodiscard]] bool runs_northwards() const { return placed_ && transform_[5] > 0; }

  /// In metres, around a column and row of the file. It warns of what it has to assume.
  [[nodiscard]] Vec2d cell_size(v1::IHost& host, Vec2d at) const;
  /// The metres in one unit of a band's heights: the band's own, or else that of the coordinate system.
  [[nodiscard]] double height_unit(v1::IHost& host, GDALRasterBandH band) const;
  /// Of a heightfield whose first sample lies at a column and row of the file. Nothing if the file is not placed.
  [[nodiscard]] std::optional<sdk::Georeference> georeference(const HeightGrid& grid, Vec2d first) const;

 private:
  [[nodiscard]] Vec2d corner() const { return {transform_[0], transform_[3]}; }
  /// Metres east and north for each unit of the coordinates, where the second coordinate is `north`.
  [[nodiscard]] Vec2d ground_scale(v1::IHost& host, double north) const;

  std::array<double, 6> transform_{};
  bool placed_;
  std::unique_ptr<void, void (*)(OGRSpatialReferenceH)> system_;
  std::string z_units_;  // Of an ArcInfo projection file, in lower case.
};

}  // namespace wayside::elevation
