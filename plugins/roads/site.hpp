// The ground, with the settings for the roads on it.
#pragma once

#include "settings.hpp"

namespace wayside::roads {

class Site : public Ground {
 public:
  Site(const Heightfield& ground, const Settings& settings) : Ground(ground), settings_(settings) {}

  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// Whether a box is on the grid, and every cell that it touches has data and is above the water.
  [[nodiscard]] bool dry(Vec2d low, Vec2d high) const { return above(settings_.sea_level, low, high); }

 private:
  const Settings& settings_;
};

}  // namespace wayside::roads
