#include <numbers>

#include <wayside/sdk/georeference.hpp>

namespace wayside::sdk {

namespace {

using Corners = std::array<Vec2d, 3>;
constexpr double radians_per_degree = std::numbers::pi / 180;

/// The point at some shares of a rectangle's two sides, and the reverse.
Vec2d at_shares(const Corners& corners, Vec2d shares) {
  return corners[0] + (corners[1] - corners[0]) * shares.x + (corners[2] - corners[0]) * shares.y;
}

Vec2d shares_of(const Corners& corners, Vec2d point) {
  const Vec2d east = corners[1] - corners[0];
  const Vec2d south = corners[2] - corners[0];
  return Vec2d{cross(point - corners[0], south), cross(east, point - corners[0])} / cross(east, south);
}

bool has_area(const Corners& corners) { return std::isnormal(cross(corners[1] - corners[0], corners[2] - corners[0])); }

std::size_t side_of(const std::vector<Vec2d>& lattice) {
  return static_cast<std::size_t>(std::sqrt(static_cast<double>(lattice.size())));
}

Corners corners_of(const std::vector<Vec2d>& two_by_two) { return {two_by_two[0], two_by_two[1], two_by_two[2]}; }

/// Unlike degrees, the direction from the Earth's centre is smooth over the poles and the 180th meridian.
Vec3d direction_of(Vec2d degrees) {
  const Vec2d angle = degrees * radians_per_degree;
  return {std::cos(angle.y) * std::cos(angle.x), std::cos(angle.y) * std::sin(angle.x), std::sin(angle.y)};
}

/// Lagrange's cubic through the four lattice lines around a share of the side.
struct Cubic {
  std::size_t first;
  std::array<double, 4> weights;

  Cubic(double share, std::size_t side) {
    const double at = share * static_cast<double>(side - 1);
    first = at > 1 ? static_cast<std::size_t>(std::min(at - 1, static_cast<double>(side - 4))) : 0;
    const double t = at - static_cast<double>(first);
    weights = {-(t - 1) * (t - 2) * (t - 3) / 6, t * (t - 2) * (t - 3) / 2, -t * (t - 1) * (t - 3) / 2,
               t * (t - 1) * (t - 2) / 6};
  }
};

Vec3d interpolate(const std::vector<Vec2d>& lattice, Vec2d shares) {
  const std::size_t side = side_of(lattice);
  const Cubic columns(shares.x, side);
  const Cubic rows(shares.y, side);
  Vec3d sum;
  for (std::size_t row = 0; row < 4; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      const Vec2d degrees = lattice[(rows.first + row) * side + columns.first + column];
      sum = sum + direction_of(degrees) * (rows.weights[row] * columns.weights[column]);
    }
  }
  return unit(sum);
}

/// By Gauss and Newton's method, from the middle.
std::optional<Vec2d> search_shares(const std::vector<Vec2d>& lattice, Vec3d wanted) {
  constexpr double nudge = 1e-4;
  constexpr double close_enough = 1e-12;  // Of the Earth's radius.
  Vec2d shares{0.5, 0.5};
  for (int round = 0; round < 30; ++round) {
    const Vec3d here = interpolate(lattice, shares);
    const Vec3d miss = wanted - here;
    if (length(miss) < close_enough) return shares;
    const Vec3d east = (interpolate(lattice, shares + Vec2d{nudge, 0}) - here) / nudge;
    const Vec3d south = (interpolate(lattice, shares + Vec2d{0, nudge}) - here) / nudge;
    const Vec3d up = cross(east, south);
    shares = shares + Vec2d{dot(cross(miss, south), up), dot(cross(east, miss), up)} / dot(up, up);
  }
  return std::nullopt;
}

}  // namespace

Georeference georeference_of_grid(const HeightGrid& grid, Vec2d first, Vec2d per_column, Vec2d per_row) {
  const Corners samples{{{-0.5, -0.5}, {grid.width - 0.5, -0.5}, {-0.5, grid.height - 0.5}}};
  Georeference place;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    place.corners[i] = {grid.x(samples[i].x), grid.z(samples[i].y)};
    place.coordinates[i] = first + per_column * samples[i].x + per_row * samples[i].y;
  }
  return place;
}

std::vector<Vec2d> lattice_coordinates(const Georeference& place, std::size_t side) {
  std::vector<Vec2d> lattice;
  for (std::size_t row = 0; row < side; ++row) {
    for (std::size_t column = 0; column < side; ++column) {
      const Vec2d at{static_cast<double>(column), static_cast<double>(row)};
      lattice.push_back(at_shares(place.coordinates, at / static_cast<double>(side - 1)));
    }
  }
  return lattice;
}

std::optional<Georeference> georeference_of(const Content& content) {
  const auto corners = content.array<Vec2d>("geo.corners");
  const auto coordinates = content.array<Vec2d>("geo.coordinates");
  const auto degrees = content.array<Vec2d>("geo.degrees");
  if (corners.empty()) return std::nullopt;
  const auto require = [&](bool holds, const char* rule) {
    if (holds) return;
    throw Failure({Status::invalid, "the georeference of the " + std::string(content.type()) + " is broken: " + rule});
  };
  require(corners.size() == 3 && coordinates.size() == 3, "'geo.corners' and 'geo.coordinates' need 3 points each");
  Georeference place{{corners[0], corners[1], corners[2]},
                     {coordinates[0], coordinates[1], coordinates[2]},
                     std::string(content.text("geo.system")),
                     {degrees.begin(), degrees.end()}};
  require(has_area(place.corners) && has_area(place.coordinates), "its three corners lie in one line");
  const std::size_t side = side_of(place.degrees);
  require(side * side == degrees.size() && side != 1 && side != 3,
          "'geo.degrees' needs 2 x 2 points, or a square of 4 x 4 or more");
  require(side != 2 || has_area(corners_of(place.degrees)), "the points of 'geo.degrees' lie in one line");
  return place;
}

Builder& set_georeference(Builder& builder, const Georeference& place) {
  return builder.copy("geo.corners", place.corners)
      .copy("geo.coordinates", place.coordinates)
      .text("geo.system", place.system)
      .copy("geo.degrees", place.degrees);
}

Vec2d to_coordinates(const Georeference& place, Vec2d point) {
  return at_shares(place.coordinates, shares_of(place.corners, point));
}

Vec2d from_coordinates(const Georeference& place, Vec2d coordinates) {
  return at_shares(place.corners, shares_of(place.coordinates, coordinates));
}

std::optional<Vec2d> to_degrees(const Georeference& place, Vec2d point) {
  if (place.degrees.empty()) return std::nullopt;
  const Vec2d shares = shares_of(place.corners, point);
  if (place.degrees.size() == 4) {
    const Vec2d degrees = at_shares(corners_of(place.degrees), shares);
    return Vec2d{std::remainder(degrees.x, 360), degrees.y};
  }
  const Vec3d way = interpolate(place.degrees, shares);
  return Vec2d{std::atan2(way.y, way.x), std::atan2(way.z, length(Vec2d{way.x, way.y}))} / radians_per_degree;
}

std::optional<Vec2d> from_degrees(const Georeference& place, Vec2d degrees) {
  if (place.degrees.empty()) return std::nullopt;
  if (place.degrees.size() == 4) {
    // A grid may count its longitudes from 0 to 360, or run on past 180.
    const double middle = (place.degrees.front().x + place.degrees.back().x) / 2;
    degrees.x += 360 * std::round((middle - degrees.x) / 360);
    return at_shares(place.corners, shares_of(corners_of(place.degrees), degrees));
  }
  const auto shares = search_shares(place.degrees, direction_of(degrees));
  return shares ? std::optional(at_shares(place.corners, *shares)) : std::nullopt;
}

}  // namespace wayside::sdk
