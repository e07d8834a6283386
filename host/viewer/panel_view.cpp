#include "panel_view.hpp"

namespace wayside::viewer {

PanelView::PanelView(const PanelLayout& panel, double vertical_angle, double aspect, Vec2d glance)
    : vanishing_point_(panel.vanishing_point) {
  const Vec2d room = panel.max - panel.min;
  const Vec2d half = Vec2d{1, 1 / aspect} * (std::min({1.0, room.x, room.y * aspect}) / 2);
  distance_ = half.y / std::tan(vertical_angle / 2);
  const Vec2d least = panel.min + half;
  const Vec2d most = panel.max - half;
  center_ = {std::max(std::min(glance.x * distance_, most.x), least.x),
             std::max(std::min(glance.y * distance_, most.y), least.y)};
}

Vec2d PanelView::angle() const {
  const Vec2d off = center_ - vanishing_point_;
  return {std::atan2(off.x, std::hypot(distance_, off.y)), std::atan2(off.y, distance_)};
}

}  // namespace wayside::viewer
