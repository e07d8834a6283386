// The tile planner's parameters, checked against each other and against the terrain.
#pragma once

#include <wayside/sdk/roadworks/stage.hpp>
#include <wayside/sdk/roadworks/style.hpp>

namespace wayside::roads {

using namespace roadworks;

/// How likely each tile of a kind is, relative to the others.
struct TileWeights {
  double crossing, junction, straight, curve, dead_end;
};

/// Lengths are in metres, and slopes are rise over run. plugin.toml describes each.
struct Settings : Style {
  std::uint64_t seed{};
  double sea_level{};  ///< Minus infinity for no water.

  double tile_size{};
  double coverage{};
  std::vector<Vec2d> connect{};  ///< All on the terrain. None where tiles grow from given roads.
  TileWeights weights{};
  double loops{};
  double jitter{};
  bool centered_junctions{};

  double max_grade{};
  double max_cut{};
  double max_fill{};
  std::size_t segments{};

  double width{};
  double corner_radius{};  ///< No more than the tiles have room for.

  /// From the centre line to the outside of the verge.
  [[nodiscard]] double outer() const { return width / 2 + verge(); }
};

/// Throws Failure for settings that cannot work on this terrain.
Settings read_settings(const Parameters& parameters, const Heightfield& terrain);

}  // namespace wayside::roads
