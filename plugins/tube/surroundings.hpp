// What a world already holds, as a tube sees it: ways to clear, and obstacles to go round.
#pragma once

#include <wayside/ihost.hpp>

#include "shape.hpp"
#include "ways.hpp"

namespace wayside::tube {

struct Obstacle {
  std::string name;
  std::vector<Footprint> footprints;
  bool is_object = false;  ///< A placed one, which has one footprint.
};

/// `size` is the width and the depth.
Footprint building_at(Vec2d middle, Vec2d size, double facing, const Style& style);
/// Those of another tube, which is `width` wide.
std::vector<Footprint> footprints_along(std::span<const Vec3d> line, double width, const Style& style,
                                        const Grid& grid);

/// That of a territory map in a world or a layer, if the map was made from a terrain with this grid. Otherwise minus
/// infinity.
double mapped_sea_level(const Content& content, const HeightGrid& grid);

struct Surveyor {
  v1::IHost& host;
  const Router& router;
  const Style& style;
  Ways& ways;
  bool avoids_tubes;

  /// Reads a world or a layer, and adds its roads and track to `ways`. A placed object is left out if it has the middle
  /// of a listed building in it: one of `listed`, or of a tubes layer.
  [[nodiscard]] std::vector<Obstacle> obstacles_in(const Content& content, std::vector<Footprint> listed) const;
};

}  // namespace wayside::tube
