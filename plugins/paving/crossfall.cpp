#include "fitting.hpp"

namespace wayside::paving {

namespace {

/// The rise along x and z of the plane that fits the arms' grades best. It stays level in a direction that no arm
/// takes.
Vec2d junction_tilt(const Network& network, std::span<const WayEnd> arms) {
  constexpr double steepest = 0.08;
  constexpr double levelling = 0.05;
  Vec2d first{levelling, 0};  // With `second`, the rows of the normal equations.
  Vec2d second{0, levelling};
  Vec2d sums;
  for (const WayEnd arm : arms) {
    const Vec3d away = network.departure(arm, 2 * network.ways[arm.way].half);
    const Vec2d heading = unit(plan(away));
    first = first + heading * heading.x;
    second = second + heading * heading.y;
    sums = sums + heading * (away.y / std::max(length(plan(away)), touching));
  }
  const Vec2d tilt = Vec2d{cross(sums, second), cross(first, sums)} / cross(first, second);
  return length(tilt) > steepest ? unit(tilt) * steepest : tilt;
}

}  // namespace

void choose_crossfall(Network& network) {
  for (const std::vector<WayEnd>& arms : network.arms()) {
    if (arms.size() < 3) continue;
    const Vec2d tilt = junction_tilt(network, arms);
    for (const WayEnd arm : arms) {
      Way& way = network.ways[arm.way];
      const std::vector<double> along = way.distances();
      const double fade = std::min(10 * way.half, along.back());
      for (std::size_t i = 0; i < along.size(); ++i) {
        const double left = 1 - (arm.last ? along.back() - along[i] : along[i]) / fade;
        if (left <= 0) continue;
        const Vec3d ahead = way.points[std::min(i + 1, along.size() - 1)].at - way.points[i > 0 ? i - 1 : 0].at;
        way.points[i].roll += dot(tilt, right_of(unit(plan(ahead)))) * std::min(1.5 * left, 1.0);
      }
    }
  }
}

}  // namespace wayside::paving
