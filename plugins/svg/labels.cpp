#include "labels.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace svg {

namespace {

constexpr double cell_size = 3;
constexpr double nearest = 10;
constexpr double step_outward = 8;
constexpr int directions = 16;

/// Right, left, then by turns further round toward above and below.
std::array<Vec2d, directions> fan_of_ways() {
  std::array<Vec2d, directions> ways;
  for (int direction = 0; direction < directions; ++direction) {
    const int fan = (direction + 2) / 4;
    const double angle = fan * 2 * std::numbers::pi / directions;
    ways[static_cast<std::size_t>(direction)] = {direction % 2 == 0 ? std::cos(angle) : -std::cos(angle),
                                                 direction % 4 % 3 == 0 ? std::sin(angle) : -std::sin(angle)};
  }
  return ways;
}

LabelSpot spot_toward(Vec2d point, Vec2d size, int direction, double distance) {
  static const auto ways = fan_of_ways();
  const Vec2d way = ways[static_cast<std::size_t>(direction)];
  const Vec2d end = point + way * distance;
  const auto back = [](double part) { return part > 0.3 ? 0.0 : part < -0.3 ? 1.0 : 0.5; };
  return {{end.x - size.x * back(way.x), end.y - size.y * back(way.y / 2)}, end, way, distance, back(way.x)};
}

/// As spot_toward, for text that reads upward: above, below, and then further round.
LabelSpot turned_spot_toward(Vec2d point, Vec2d size, int direction, double distance) {
  const LabelSpot level = spot_toward({}, size, direction, distance);
  const auto turn = [](Vec2d v) { return Vec2d{v.y, -v.x}; };
  return {point + turn(level.corner + Vec2d{size.x, 0}), point + turn(level.leader_end), turn(level.direction),
          distance, level.held};
}

}  // namespace

LabelRoom::LabelRoom(Vec2d low, Vec2d high)
    : low_(low),
      columns_(static_cast<std::size_t>((high.x - low.x) / cell_size)),
      rows_(static_cast<std::size_t>((high.y - low.y) / cell_size)),
      cells_(columns_ * rows_) {}

LabelRoom::Use* LabelRoom::cell(Vec2d point) {
  const Vec2d at = (point - low_) / cell_size;
  const bool inside =
      at.x >= 0 && at.y >= 0 && at.x < static_cast<double>(columns_) && at.y < static_cast<double>(rows_);
  return inside ? &cells_[static_cast<std::size_t>(at.y) * columns_ + static_cast<std::size_t>(at.x)] : nullptr;
}

template <class Visit>
bool LabelRoom::along(Vec2d from, Vec2d to, Visit visit) {
  const double wanted = length(to - from) / (cell_size / 2);
  const int steps = wanted < 10'000 ? static_cast<int>(wanted) + 1 : 10'000;
  for (int i = 0; i <= steps; ++i) {
    Use* use = cell(from + (to - from) * (static_cast<double>(i) / steps));
    if (use != nullptr && !visit(*use)) return false;
  }
  return true;
}

template <class Visit>
bool LabelRoom::within(Vec2d corner, Vec2d size, Visit visit) {
  Use* first = cell(corner);
  const Use* top_right = cell({corner.x + size.x, corner.y});
  const Use* last = cell(corner + size);
  if (first == nullptr || top_right == nullptr || last == nullptr) return false;
  const auto width = static_cast<std::size_t>(top_right - first) + 1;
  for (std::size_t row = 0; row <= static_cast<std::size_t>(last - top_right); row += columns_) {
    if (!std::all_of(first + row, first + row + width, visit)) return false;
  }
  return true;
}

void LabelRoom::avoid_line(Vec2d from, Vec2d to) {
  along(from, to, [](Use& use) { return use = Use::drawing, true; });
}

void LabelRoom::avoid_disc(Vec2d center, double radius) {
  within(center - Vec2d{radius, radius}, {2 * radius, 2 * radius}, [](Use& use) { return use = Use::drawing, true; });
}

LabelRoom::Use LabelRoom::crossed_by_leader(Vec2d point, const LabelSpot& spot, Use enough) {
  Use worst = Use::free;
  if (spot.distance == nearest) return worst;
  along(point + spot.direction * nearest, spot.leader_end, [&](Use use) {
    worst = std::max(worst, use);
    return worst < enough;
  });
  return worst;
}

std::optional<LabelSpot> LabelRoom::take(Vec2d point, Vec2d size, double reach, bool turned) {
  const Vec2d area = turned ? Vec2d{size.y, size.x} : size;
  const auto place = turned ? turned_spot_toward : spot_toward;
  const int rings = static_cast<int>((reach - nearest) / step_outward) + 1;
  // A leader crosses the drawing, then other leaders, and then labels, only if it must.
  std::optional<LabelSpot> best;
  Use least_crossed = Use::label;
  for (int attempt = 0; attempt < rings * directions && least_crossed != Use::free; ++attempt) {
    const int ring = attempt / directions;
    const LabelSpot spot = place(point, size, attempt % directions, nearest + ring * step_outward);
    if (!within(spot.corner, area, [](Use use) { return use == Use::free; })) continue;
    if (const Use crossed = crossed_by_leader(point, spot, least_crossed); !best || crossed < least_crossed) {
      best = spot;
      least_crossed = crossed;
    }
  }
  if (!best) return best;
  along(point + best->direction * nearest, best->leader_end,
        [](Use& use) { return use = std::max(use, Use::leader), true; });
  within(best->corner, area, [](Use& use) { return use = Use::label, true; });
  return best;
}

}  // namespace svg
