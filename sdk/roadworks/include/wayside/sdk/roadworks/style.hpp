// How a road is built, as far as a planner must know it to leave room: the cross-section and the earthworks.
#pragma once

#include <wayside/parameters.hpp>
#include <wayside/sdk/roadworks/ground.hpp>

namespace wayside::roadworks {

/// Lengths are in metres, and slopes are rise over run. The manifest of `paving` describes each.
struct Style {
  double camber = 0;
  std::vector<Vec2d> profile;  ///< Outwards and upwards from the kerb. Never turns back inwards.
  double step = 0;
  bool earthworks = true;
  double clearance = 0;
  double bank_width = 0;
  double ground_detail = 0;  ///< 0 leaves it to the road's width.

  [[nodiscard]] double verge() const { return profile.empty() ? 0 : profile.back().x; }
  /// Of a kerb that bends round the verge. Any tighter, and the verge would fold.
  [[nodiscard]] double least_corner_radius(double width) const { return std::max(1.25 * verge(), width / 10); }
};

/// Throws Failure for a profile that cannot be built.
Style read_style(const Parameters& parameters);

/// A cross-section of a road.
struct Station {
  Vec2d at;
  Vec2d heading;      ///< Of length 1.
  double height = 0;  ///< Of the crown.
  double grade = 0;   ///< Rise over run, ahead.
  double roll = 0;    ///< Rise over run, to the right.

  /// The same cross-section, for traffic the other way.
  [[nodiscard]] constexpr Station reversed() const { return {at, -heading, height, -grade, -roll}; }
  [[nodiscard]] constexpr Vec3d crown() const { return raised(at, height); }
  /// The surface at `offset` metres to the right of the crown.
  [[nodiscard]] Vec3d beside(double offset, const Style& style) const {
    return raised(at + right_of(heading) * offset,
                  height + ((offset < 0 ? -roll : roll) - style.camber) * std::abs(offset));
  }
};

/// The pad under a road of this width between two neighbouring stations.
Pad pad_between(const Station& from, const Station& to, double width, const Style& style);

/// How finely the ground is meshed at a road.
struct Refinement {
  unsigned depth = 0;  ///< How many times a cell is halved.
  double margin = 0;   ///< The level bed around the road. It is no less than the diagonal of the finest cell.
};

Refinement refinement_for(const Style& style, const HeightGrid& grid, double width);

/// About how many vertices `length` metres of road have, together with all the ground if there are earthworks.
std::uint64_t estimate_vertices(const Style& style, const HeightGrid& grid, double width, double length);

/// The rows of a parameter with two columns.
std::vector<Vec2d> pairs(const Numbers& numbers);

/// Numbers as messages show them: to a thousandth, whatever the locale.
std::string spell(double number);
std::string spell(Vec2d point);

/// Throws Failure, for a request that cannot work.
[[noreturn]] void refuse(std::string message);

}  // namespace wayside::roadworks
