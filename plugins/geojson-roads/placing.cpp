// From a file's coordinates to metres in a world.
#include <numbers>
#include <sstream>

#include <wayside/sdk/gis.hpp>

#include "lines.hpp"

namespace wayside::geojson {

namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;
// Of WGS 84.
constexpr double equator_radius = 6378137;
constexpr double eccentricity_squared = 0.00669437999014;

std::string spelt(Vec2d at) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(10);
  text << '[' << at.x << ", " << at.y << ']';
  return text.str();
}

template <class Change>
void change_positions(LineFile& file, const Change& change) {
  for (RoadLine& line : file.lines) {
    for (Position& position : line.positions) position.at = change(position.at);
  }
}

/// In x and y.
Box extent_of(const LineFile& file) {
  Box box;
  for (const RoadLine& line : file.lines) {
    for (const Position& position : line.positions) box.add(Vec3d{position.at.x, position.at.y, 0});
  }
  return box;
}

/// An error about the first position that cannot be a longitude and a latitude.
std::optional<Error> not_in_degrees(const LineFile& file) {
  for (const RoadLine& line : file.lines) {
    for (const Position& position : line.positions) {
      if (std::abs(position.at.x) <= 360 && std::abs(position.at.y) <= 90) continue;
      return failed(spelt(position.at) +
                        " is no longitude and latitude; GeoJSON has the longitude first, and for "
                        "metres set coordinates=metres",
                    Location::at_line(line.text_line));
    }
  }
  return std::nullopt;
}

/// A small drawing in metres is also a continent in degrees, and only its long segments give it away.
void refuse_if_ambiguous(const LineFile& file) {
  constexpr double longest_segment = 2;
  for (const RoadLine& line : file.lines) {
    for (std::size_t i = 1; i < line.positions.size(); ++i) {
      const Vec2d step = line.positions[i].at - line.positions[i - 1].at;
      if (length(Vec2d{std::remainder(step.x, 360), step.y}) <= longest_segment) continue;
      throw Failure(failed("the segment from " + spelt(line.positions[i - 1].at) + " to " +
                               spelt(line.positions[i].at) +
                               " is too long to be taken for degrees; set 'coordinates' to metres, xz or degrees",
                           Location::at_line(line.text_line)));
    }
  }
}

bool is_in_degrees(const LineFile& file, std::string_view coordinates) {
  constexpr double least_in_metres = 2;
  if (coordinates != "auto" && coordinates != "degrees") return false;
  const std::optional<Error> problem = not_in_degrees(file);
  if (problem && (coordinates == "degrees" || length(extent_of(file).size()) < least_in_metres))
    throw Failure(*problem);
  if (!problem && coordinates == "auto") refuse_if_ambiguous(file);
  return !problem;
}

Vec2d from_web_mercator(Vec2d at) {
  return Vec2d{at.x / equator_radius, std::atan(std::sinh(at.y / equator_radius))} / radians_per_degree;
}

/// Metres east and south of the lines' north-west corner, which are true at their middle latitude.
sdk::Georeference own_georeference(LineFile& file) {
  const double first = file.lines.front().positions.front().at.x;
  change_positions(file, [&](Vec2d at) { return Vec2d{at.x + 360 * std::round((first - at.x) / 360), at.y}; });
  const Box box = extent_of(file);
  const double latitude = std::clamp(box.center().y, -89.9, 89.9) * radians_per_degree;
  const double flattened = 1 - eccentricity_squared * std::sin(latitude) * std::sin(latitude);
  const double normal = equator_radius / std::sqrt(flattened) * radians_per_degree;
  const Vec2d size{std::max(box.size().x, 0.001), std::max(box.size().y, 0.001)};
  sdk::Georeference place{
      {{{}, {size.x * normal * std::cos(latitude), 0}, {0, size.y * normal * (1 - eccentricity_squared) / flattened}}},
      {{{box.min.x, box.max.y}, {box.min.x + size.x, box.max.y}, {box.min.x, box.max.y - size.y}}}};
  place.degrees = sdk::lattice_coordinates(place, 2);
  return place;
}

sdk::Georeference place_degrees(LineFile& file, const Heightfield& terrain) {
  std::optional<sdk::Georeference> place = terrain ? sdk::georeference_of(terrain) : own_georeference(file);
  if (!place || place->degrees.empty()) {
    throw Failure(
        failed("its lines are in longitude and latitude, but 'terrain' does not say where on Earth it lies; "
               "give a georeferenced terrain, or lines in metres"));
  }
  change_positions(file, [&](Vec2d at) {
    const std::optional<Vec2d> point = sdk::from_degrees(*place, at);
    if (!point) throw Failure(failed(spelt(at) + " lies far from 'terrain'; GeoJSON has the longitude first"));
    return *point;
  });
  return *std::move(place);
}

bool covers(const HeightGrid& grid, Vec2d point) {
  const Vec2d sample{grid.column(point.x), grid.row(point.y)};
  return sample.x >= -0.5 && sample.x <= grid.width - 0.5 && sample.y >= -0.5 && sample.y <= grid.height - 0.5;
}

/// Metres east and north are those of the terrain's own projection, if they lie on it when taken so.
void place_metres(LineFile& file, const Heightfield& terrain, const std::optional<sdk::Georeference>& place) {
  const auto is_on_terrain = [&](const RoadLine& line) {
    return std::any_of(line.positions.begin(), line.positions.end(), [&](const Position& position) {
      return covers(terrain.grid(), sdk::from_coordinates(*place, position.at));
    });
  };
  if (place && std::any_of(file.lines.begin(), file.lines.end(), is_on_terrain)) {
    change_positions(file, [&](Vec2d at) { return sdk::from_coordinates(*place, at); });
  } else {
    change_positions(file, [](Vec2d at) { return Vec2d{at.x, 0 - at.y}; });
  }
}

/// Whether "crs" is well-known text for something other than the degrees that a terrain could know. Wayside writes
/// that.
bool names_other_coordinates(std::string_view system, const std::optional<sdk::Georeference>& place) {
  if (system.find('[') == std::string_view::npos) return false;
  return !system.starts_with("GEO") || (place && place->degrees.empty());
}

/// Gives positions without an altitude the terrain's height. `first` is the file's first position, as it was written.
void lay_on(v1::IHost& host, const Heightfield& terrain, LineFile& file, Vec2d first, std::string_view advice) {
  const HeightGrid& grid = terrain.grid();
  std::size_t inside = 0;
  std::size_t outside = 0;
  std::uint32_t first_outside = 0;
  for (RoadLine& line : file.lines) {
    for (Position& position : line.positions) {
      if (outside == 0) first_outside = line.text_line;
      ++(covers(grid, position.at) ? inside : outside);
      if (position.altitude) continue;
      position.altitude = terrain.height_at(std::clamp(position.at.x, grid.x(0), grid.x(grid.width - 1)),
                                            std::clamp(position.at.y, grid.z(0), grid.z(grid.height - 1)));
    }
  }
  if (inside == 0) {
    throw Failure(failed("no position lies on 'terrain', and the first is " + spelt(first) + "; " + std::string(advice),
                         Location::at_line(first_outside)));
  }
  if (outside > 0) {
    host.warn(std::to_string(outside) + " of the " + std::to_string(inside + outside) +
                  " positions lie outside 'terrain', the first of them in this line",
              Location::at_line(first_outside));
  }
}

}  // namespace

std::optional<sdk::Georeference> place_lines(v1::IHost& host, LineFile& file, std::string_view coordinates,
                                             const Heightfield& terrain) {
  const Vec2d first = file.lines.front().positions.front().at;
  if (coordinates == "auto" && (file.system.ends_with(":3857") || file.system.ends_with(":900913"))) {
    change_positions(file, from_web_mercator);
  }
  std::optional<sdk::Georeference> place = sdk::georeference_of(terrain);
  if (coordinates == "auto" && names_other_coordinates(file.system, place)) coordinates = "metres";
  std::string_view advice = "with coordinates=xz they are taken as the terrain's x and z";
  if (is_in_degrees(file, coordinates)) {
    place = place_degrees(file, terrain);
    advice = "GeoJSON has the longitude first";
  } else if (coordinates != "xz") {
    const bool foreign = place && sdk::gis::is_own_system(file.system) && !sdk::gis::is_own_system(place->system);
    place_metres(file, terrain, foreign ? std::nullopt : place);
    advice =
        "they are taken as metres east and north; set coordinates=xz if they are the terrain's x and z, or "
        "convert them to longitude and latitude";
  }
  if (terrain) lay_on(host, terrain, file, first, advice);
  return place;
}

}  // namespace wayside::geojson
