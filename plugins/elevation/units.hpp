// From a file's units to metres.
#pragma once

#include <numbers>

#include <wayside/ihost.hpp>

namespace wayside::elevation {

constexpr double degree = std::numbers::pi / 180;
constexpr double wgs84_radius = 6378137;
constexpr double wgs84_polar_radius = 6356752.314245;
constexpr double survey_foot = 1200.0 / 3937;
/// Of the points at which a projection's degrees are kept. Good to a centimetre over 1,000 km.
constexpr std::size_t lattice_side = 17;

/// Metres for each radian of longitude and of latitude, from the ellipsoid's two radii of curvature.
Vec2d metres_per_radian(double latitude, double radius, double polar_radius);

/// For a file that names no coordinate system, by its north-west corner and the width of a cell.
bool looks_like_degrees(Vec2d corner, double cell);
/// Warns that such a file is read as degrees, and gives the metres in one of each at a latitude.
Vec2d assume_degrees(v1::IHost& host, double north);

/// By the name of a coordinate system.
bool is_web_mercator(std::string_view name);

/// From a line of an ArcInfo projection file, in lower case. Nothing if it is another line.
std::optional<std::string> z_units_in(std::string_view line);
/// The metres in a unit of height that has this name in lower case. It warns of an unknown one.
double metres_in(v1::IHost& host, const std::string& name);

}  // namespace wayside::elevation
