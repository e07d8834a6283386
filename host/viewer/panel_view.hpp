// Which part of a flat panel fills the picture, and which way the driver then looks.
#pragma once

#include <wayside/driving.hpp>

namespace wayside::viewer {

class PanelView {
 public:
  /// `glance` scrolls it, in radians to the right and up. The picture stays within the panel's bounds, and shows less
  /// than the usual width where it must.
  PanelView(const PanelLayout& panel, double vertical_angle, double aspect, Vec2d glance);

  /// As much of the glance as the bounds allow.
  [[nodiscard]] Vec2d glance() const { return center_ / distance_; }
  /// In radians to the right of the car's direction, and up: so that straight track runs to the vanishing point.
  [[nodiscard]] Vec2d angle() const;
  /// From the panel's space into the eye's.
  [[nodiscard]] Transform transform() const { return Transform::translation({-center_.x, -center_.y, -distance_}); }

 private:
  Vec2d vanishing_point_;
  Vec2d center_;
  double distance_;
};

}  // namespace wayside::viewer
