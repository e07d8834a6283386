// The generator's parameters, and the sizes that follow from them.
#pragma once

#include <wayside/sdk/roadworks/places.hpp>
#include <wayside/sdk/roadworks/style.hpp>

namespace wayside::routes {

using roadworks::Place;
using roadworks::spell;

struct Structure {
  double cost;     ///< Of a metre, in metres of level road.
  double longest;  ///< 0 if none may be built.
};

/// Lengths are in metres, and slopes are rise over run. plugin.toml describes the parameters.
struct Settings {
  std::vector<Place> places;  ///< Two or more.
  roadworks::Areas areas;
  double sea_level;  ///< Minus infinity for no water.

  double max_grade;
  double min_radius;
  double max_cut;
  double max_fill;
  bool earthworks;
  double crown;  ///< The height of the centre line over ground that needs no earthworks.
  Structure bridge;
  Structure tunnel;
  double grade_cost;
  double bend_cost;
  double earthwork_cost;

  double width;
  double margin;   ///< From the centre line to the outside of the verge.
  double apart;    ///< The least distance between two centre lines, away from a junction.
  double spacing;  ///< The greatest distance between two points of a centre line.
};

/// Throws Failure for settings that cannot work on this terrain.
Settings read_settings(const Parameters& parameters, const Heightfield& terrain);

}  // namespace wayside::routes
