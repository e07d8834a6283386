// The generator's parameters, checked against each other and against the terrain.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/parameters.hpp>

namespace wayside::roads {

/// How likely each tile of a kind is, relative to the others.
struct TileWeights {
  double crossing, junction, straight, curve, dead_end;
};

/// Lengths are in metres, and slopes are rise over run. plugin.toml describes each.
struct Settings {
  std::uint64_t seed;
  double sea_level;  ///< Minus infinity for no water.

  double tile_size;
  double coverage;
  std::vector<Vec2d> connect;  ///< All on the terrain.
  TileWeights weights;
  double loops;
  double jitter;
  bool centered_junctions;

  double max_grade;
  double max_cut;
  double max_fill;
  std::size_t segments;

  double width;
  double camber;
  std::vector<Vec2d> profile;  ///< Outwards and upwards from the kerb. Never turns back inwards.
  double corner_radius;        ///< More than verge(), so that the verge does not fold in a corner.
  double step;
  double texture_length;

  bool earthworks;
  double clearance;
  double cut_slope;
  double fill_slope;
  double bank_width;
  double ground_detail;

  [[nodiscard]] double verge() const { return profile.empty() ? 0 : profile.back().x; }
  /// From the centre line to the outside of the verge.
  [[nodiscard]] double outer() const { return width / 2 + verge(); }
};

/// Throws Failure for settings that cannot work on this grid.
Settings read_settings(const Parameters& parameters, const HeightGrid& grid);

/// Numbers as messages show them: to a thousandth, whatever the locale.
std::string spell(double number);
std::string spell(Vec2d point);

}  // namespace wayside::roads
