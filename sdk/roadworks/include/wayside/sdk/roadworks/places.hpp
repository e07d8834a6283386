// The parameters that say where roads must and must not go.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/parameters.hpp>

namespace wayside::roadworks {

struct Place {
  Vec2d at;           ///< On the terrain.
  std::string label;  ///< As the user wrote it, for messages.
};

/// From `connect` or `places`. Throws Failure for one that is off the terrain.
std::vector<Place> read_places(const Parameters& parameters, const Heightfield& terrain);

/// From `forbidden`, `costly` and `cost_map`.
class Areas {
 public:
  /// Throws Failure for an area that makes no sense.
  Areas(const Parameters& parameters, const Heightfield& terrain);

  /// The greatest factor on the cost of a road in a box: 1 or more, and infinite if any of it is forbidden.
  [[nodiscard]] double factor(Vec2d low, Vec2d high) const;

 private:
  struct Circle {
    Vec2d center;
    double radius, factor;
  };
  static constexpr std::size_t squares = 64;  // Along each side of the terrain.

  /// Calls `visit` with each column and row that a box touches, of a grid that is stretched over the terrain.
  template <class Visit>
  void each_square(Vec2d low, Vec2d high, Vec2d intervals, double shift, const Visit& visit) const;

  Vec2d origin_, extent_;
  std::vector<Circle> circles_;
  std::vector<std::vector<std::uint32_t>> circles_in_;  // For each square.
  Heightfield map_;
};

}  // namespace wayside::roadworks
