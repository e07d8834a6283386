#include "projection.hpp"

#include <numbers>

#include "document.hpp"

namespace wayside::opendrive {

namespace {

constexpr double degree = std::numbers::pi / 180;
// Of WGS 84.
constexpr double equator_radius = 6378137;
constexpr double eccentricity_squared = 0.00669437999014;

std::string term(const char* name, double value) { return std::string(" +") + name + "=" + number(value); }

/// A grid in degrees that lies north up is an equirectangular map, unless a degree east is longer than a degree north.
std::optional<std::string> equirectangular(const sdk::Georeference& place) {
  if (place.degrees.size() != 4) return std::nullopt;
  const Vec2d east = place.corners[1] - place.corners[0];
  const Vec2d south = place.corners[2] - place.corners[0];
  const Vec2d eastwards = place.degrees[1] - place.degrees[0];
  const Vec2d southwards = place.degrees[2] - place.degrees[0];
  if (east.y != 0 || south.x != 0 || eastwards.y != 0 || southwards.x != 0) return std::nullopt;
  const double radius = -south.y / southwards.y / degree;
  const double narrowing = east.x / eastwards.x / degree / radius;
  if (!(radius > 0 && narrowing > 0 && narrowing <= 1)) return std::nullopt;
  const Vec2d middle = (place.corners[1] + place.corners[2]) / 2;
  const Vec2d origin = *sdk::to_degrees(place, middle);
  return "+proj=eqc" + term("lat_ts", std::acos(narrowing) / degree) + term("lat_0", origin.y) +
         term("lon_0", origin.x) + term("x_0", middle.x) + term("y_0", -middle.y) + term("R", radius);
}

Vec3d from_earths_centre(Vec2d degrees) {
  const Vec2d angle = degrees * degree;
  const double normal = equator_radius / std::sqrt(1 - eccentricity_squared * std::sin(angle.y) * std::sin(angle.y));
  return Vec3d{std::cos(angle.y) * std::cos(angle.x), std::cos(angle.y) * std::sin(angle.x),
               (1 - eccentricity_squared) * std::sin(angle.y)} *
         normal;
}

/// An oblique Mercator can take any position, bearing and scale, so it is given those of the middle of the roads.
std::string oblique_mercator(v1::IHost& host, const sdk::Georeference& place, const Box& extent) {
  const Vec2d middle = in_plane(extent.center());
  const auto degrees_at = [&](Vec2d point) { return *sdk::to_degrees(place, {point.x, -point.y}); };
  const Vec2d origin = degrees_at(middle);
  const Vec2d angle = origin * degree;
  const Vec3d east{-std::sin(angle.x), std::cos(angle.x), 0};
  const Vec3d north{-std::sin(angle.y) * std::cos(angle.x), -std::sin(angle.y) * std::sin(angle.x), std::cos(angle.y)};
  const auto on_ground = [&](Vec2d offset) {
    const Vec3d apart = from_earths_centre(degrees_at(middle + offset)) - from_earths_centre(origin);
    return Vec2d{dot(apart, east), dot(apart, north)};
  };

  // The step on the ground for a metre of x, which fits the four corners best.
  const Vec2d half{std::max(extent.size().x / 2, 1.0), std::max(extent.size().z / 2, 1.0)};
  const std::array<Vec2d, 4> corners{half, -half, {half.x, -half.y}, {-half.x, half.y}};
  Vec2d step;
  for (const Vec2d corner : corners) {
    step = step + Vec2d{dot(corner, on_ground(corner)), cross(corner, on_ground(corner))} / (4 * dot(half, half));
  }
  double error = 0;
  for (const Vec2d corner : corners) {
    error = std::max(error, length(step * corner.x + left_of(step) * corner.y - on_ground(corner)));
  }
  if (error > 1) {
    host.warn("the file's georeference is up to about " + number(std::round(error)) +
              " m out at the edge of the roads, since it only approximates the terrain's projection");
  }
  return "+proj=omerc" + term("lat_0", origin.y) + term("lonc", origin.x) + term("alpha", 0) +
         term("gamma", angle_between({1, 0}, step) / degree) + term("k_0", 1 / length(step)) + term("x_0", middle.x) +
         term("y_0", middle.y) + " +datum=WGS84";
}

}  // namespace

std::string projection_of(v1::IHost& host, const sdk::Georeference& place, const Box& extent) {
  if (place.degrees.empty()) return "";
  const std::optional<std::string> exact = equirectangular(place);
  return (exact ? *exact : oblique_mercator(host, place, extent)) + " +units=m +no_defs";
}

}  // namespace wayside::opendrive
