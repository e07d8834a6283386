// The ground, with the settings for the roads on it and what they must keep clear of.
#pragma once

#include <wayside/sdk/roadworks/places.hpp>

#include "given_roads.hpp"

namespace wayside::roads {

class Site : public Ground {
 public:
  Site(const Heightfield& ground, const Settings& settings, Areas areas, GivenRoads given)
      : Ground(ground), settings_(settings), areas_(std::move(areas)), given_(std::move(given)) {}

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Areas& areas() const { return areas_; }
  [[nodiscard]] const GivenRoads& given() const { return given_; }
  /// Whether a box is on the grid and in no forbidden area, and every cell that it touches has data and is above the
  /// water.
  [[nodiscard]] bool open(Vec2d low, Vec2d high) const {
    return above(settings_.sea_level, low, high) && areas_.factor(low, high) < Box::unbounded;
  }
  /// Whether it is clear of the given roads too.
  [[nodiscard]] bool dry(Vec2d low, Vec2d high) const { return open(low, high) && !given_.crowd(low, high); }

 private:
  const Settings& settings_;
  Areas areas_;
  GivenRoads given_;
};

}  // namespace wayside::roads
