#include "units.hpp"

#include <wayside/sdk/text.hpp>

namespace wayside::elevation {

Vec2d metres_per_radian(double latitude, double radius, double polar_radius) {
  const double eccentricity_squared = 1 - polar_radius * polar_radius / (radius * radius);
  const double w = 1 - eccentricity_squared * std::sin(latitude) * std::sin(latitude);
  return {radius / std::sqrt(w) * std::cos(latitude), radius * (1 - eccentricity_squared) / (w * std::sqrt(w))};
}

bool looks_like_degrees(Vec2d corner, double cell) {
  const bool local = corner.x == 0;
  return !local && std::abs(cell) < 0.02 && std::abs(corner.x) <= 360 && std::abs(corner.y) <= 90.1;
}

Vec2d assume_degrees(v1::IHost& host, double north) {
  host.warn(
      "the file names no coordinate system, and its cells look like degrees, so they were read as degrees; "
      "if that is wrong, give cell_size=[x, z] in metres");
  return metres_per_radian(north * degree, wgs84_radius, wgs84_polar_radius) * degree;
}

bool is_web_mercator(std::string_view name) {
  return sdk::contains_ignoring_case(name, "pseudo-mercator") || sdk::contains_ignoring_case(name, "web_mercator");
}

std::optional<std::string> z_units_in(std::string_view line) {
  constexpr std::string_view keyword = "zunits";
  if (!line.starts_with(keyword)) return std::nullopt;
  const std::string_view units = sdk::trim(line.substr(keyword.size()));
  return units == "no" ? "" : std::string(units);
}

double metres_in(v1::IHost& host, const std::string& name) {
  constexpr double foot = 0.3048;
  if (name.empty() || name == "m" || name.starts_with("met")) return 1;
  if (name == "us survey foot" || name == "us-ft" || name == "ftus" || name == "sft" || name == "foot_us")
    return survey_foot;
  if (name == "ft" || name == "foot" || name == "feet") return foot;
  if (name == "dm" || name.starts_with("decimet")) return 0.1;
  if (name == "cm" || name.starts_with("centimet")) return 0.01;
  if (name == "mm" || name.starts_with("millimet")) return 0.001;
  if (name == "km" || name.starts_with("kilomet")) return 1000;
  host.warn("the heights are in the unknown unit " + sdk::quote(sdk::name_to_utf8(name)) +
            ", and were read as metres; if that is wrong, give height_scale");
  return 1;
}

}  // namespace wayside::elevation
