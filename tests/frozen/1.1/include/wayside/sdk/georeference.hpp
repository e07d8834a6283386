// Where content lies on the Earth. It needs no projection library: docs/content/heightfield.md has the arrays.
#pragma once

#include <wayside/heightfield.hpp>

namespace wayside::sdk {

/// A point in the content's space is [x, z] in metres. Degrees are [longitude, latitude] on WGS 84.
struct Georeference {
  /// Three corners of a rectangle in the content's space: north-west, north-east and south-west.
  std::array<Vec2d, 3> corners{};
  /// The same corners in the source's own coordinates, with the easting or longitude first.
  std::array<Vec2d, 3> coordinates{};
  /// The source's coordinate system, as well-known text. Empty if it names none.
  std::string system{};
  /// Degrees at n x n points spread evenly over the rectangle, row after row from the north-west corner. Empty if they
  /// are unknown. With 2 x 2 they are linear in x and z. A projection takes 4 x 4 or more, which are joined by cubics.
  std::vector<Vec2d> degrees{};
};

/// Of a grid whose first sample has the coordinates `first`. The rectangle reaches half a cell past the outer samples,
/// as a raster's pixels do. `system` and `degrees` are left empty.
Georeference georeference_of_grid(const HeightGrid& grid, Vec2d first, Vec2d per_column, Vec2d per_row);

/// The source's coordinates of `side` x `side` points, in the order of Georeference::degrees. Where those coordinates
/// are degrees already, `place.degrees = lattice_coordinates(place, 2)` completes it.
std::vector<Vec2d> lattice_coordinates(const Georeference& place, std::size_t side);

/// Nothing if the content has none. Throws Failure if its arrays make no sense.
std::optional<Georeference> georeference_of(const Content& content);
Builder& set_georeference(Builder& builder, const Georeference& place);

/// Between the content's space and the source's own coordinates.
Vec2d to_coordinates(const Georeference& place, Vec2d point);
Vec2d from_coordinates(const Georeference& place, Vec2d coordinates);

/// Nothing if the degrees are unknown. Outside the rectangle a projection is extrapolated, and loses accuracy.
std::optional<Vec2d> to_degrees(const Georeference& place, Vec2d point);
/// Likewise, and nothing for a place so far from a projected rectangle that no point stands for it.
std::optional<Vec2d> from_degrees(const Georeference& place, Vec2d degrees);

}  // namespace wayside::sdk
