// The coordinate system in a .prj file: well-known text of either version, or ArcInfo's lines of keywords.
#pragma once

#include "../units.hpp"
#include "transverse_mercator.hpp"

namespace wayside::elevation {

struct Projection {
  std::string text{};  ///< Empty unless it is well-known text.
  bool is_geographic = false;
  double unit = 1;  ///< Of the coordinates, in radians or in metres.
  double radius = wgs84_radius;
  double polar_radius = wgs84_polar_radius;
  /// Whether its longitudes and latitudes are those of WGS 84, to within a metre or two.
  bool agrees_with_wgs84 = false;
  bool is_web_mercator = false;
  std::optional<TransverseMercator> transverse_mercator{};
  std::optional<double> height_unit{};  ///< In metres.
  std::string z_units{};                ///< As an ArcInfo file names that.

  /// Metres east and north for each unit of the coordinates, where the second coordinate is `north`.
  [[nodiscard]] Vec2d ground_scale(double north) const;
  /// Longitude and latitude on WGS 84. Nothing for a datum or a projection that would take GDAL.
  [[nodiscard]] std::optional<Vec2d> to_wgs84(Vec2d coordinates) const;
};

/// Nothing if the text holds no coordinate system.
std::optional<Projection> parse_projection(std::string_view text);

}  // namespace wayside::elevation
