// Pulls a route taut in plan, then simplifies its heights by Douglas and Peucker's method.
#include "shape.hpp"

namespace wayside::tube {
namespace {

struct Waypoint {
  Spot spot;
  Vec2d plan;
};

/// The ground along a straight leg, once for each column or row that it crosses.
class Leg {
 public:
  Leg(const Grid& grid, const Waypoint& from, const Waypoint& to)
      : grid_(grid),
        line_(from.spot, to.spot),
        from_(from.plan),
        way_((to.plan - from.plan) / static_cast<double>(std::max<std::int64_t>(line_.steps(), 1))),
        first_{grid.layout().column(from_.x), grid.layout().row(from_.y)},
        rate_{way_.x / grid.layout().cell_x, way_.y / grid.layout().cell_z} {}

  [[nodiscard]] bool done() const { return taken_ == line_.steps(); }
  [[nodiscard]] double run() const { return length(way_); }
  /// Whether the step beside it is allowed.
  bool advance() {
    ++taken_;
    const Steps steps = grid_[grid_.cell(line_.at())].steps;
    return has(steps, line_.advance());
  }
  [[nodiscard]] Vec3d ground() const {
    const auto part = static_cast<double>(taken_);
    const double height = grid_.height_at(first_.x + rate_.x * part, first_.y + rate_.y * part);
    return {from_.x + way_.x * part, std::isnan(height) ? grid_[grid_.cell(line_.at())].height : height,
            from_.y + way_.y * part};
  }

 private:
  const Grid& grid_;
  DigitalLine line_;
  Vec2d from_, way_, first_, rate_;
  std::int64_t taken_ = 0;
};

/// Allowed steps follow it within half a cell, the ground right under it is no steeper than they may be, and it keeps
/// its distance from obstacles.
bool legal(const Router& router, const Waypoint& from, const Waypoint& to) {
  Leg leg(router.grid(), from, to);
  const double run = leg.run();
  for (double height = leg.ground().y; !leg.done();) {
    if (!leg.advance()) return false;
    const double next = leg.ground().y;
    if (!router.grid().gentle(next - std::exchange(height, next), run)) return false;
  }
  return router.obstacles().clear(from.plan, to.plan);
}

/// A far waypoint that can be reached straight from the first. It gallops, so a long leg costs little more for each
/// cell than a short one, and it looks past a failure or two, since a staircase hides some of its own steps.
std::size_t furthest_in_sight(const Router& router, std::span<const Waypoint> ahead) {
  constexpr int patience = 3;
  const std::size_t last = ahead.size() - 1;
  std::size_t good = 1;
  std::size_t bad = 0;
  int failures = 0;
  for (std::size_t tried = 1; tried < last && failures < patience;) {
    tried = std::min(tried + 1 + tried / 3, last);
    if (legal(router, ahead.front(), ahead[tried])) {
      good = tried;
      failures = 0;
    } else if (failures++ == 0) {
      bad = tried;
    }
  }
  while (bad > good + 1) {
    const std::size_t middle = (good + bad) / 2;
    (legal(router, ahead.front(), ahead[middle]) ? good : bad) = middle;
  }
  return good;
}

std::vector<Waypoint> pull_taut(const Router& router, std::span<const Waypoint> route) {
  std::vector<Waypoint> kept{route.front()};
  while (route.size() > 1) {
    route = route.subspan(furthest_in_sight(router, route));
    if (kept.size() > 1 && legal(router, kept[kept.size() - 2], route.front())) kept.pop_back();
    kept.push_back(route.front());
  }
  return kept;
}

/// Appends those of evenly spaced points, but for the first, without which the line would be off by `tolerance`.
void simplify(std::span<const Vec3d> points, double tolerance, std::vector<std::size_t>& ends,
              std::vector<Vec3d>& line) {
  ends.assign(1, points.size() - 1);
  for (std::size_t first = 0; !ends.empty();) {
    const std::size_t last = ends.back();
    const double slope = (points[last].y - points[first].y) / static_cast<double>(last - first);
    std::size_t worst = last;
    double most = tolerance;
    for (std::size_t i = first + 1; i < last; ++i) {
      const double off = std::abs(points[i].y - points[first].y - slope * static_cast<double>(i - first));
      worst = off > most ? i : worst;
      most = std::max(most, off);
    }
    if (worst != last) {
      ends.push_back(worst);
      continue;
    }
    line.push_back(points[last]);
    first = last;
    ends.pop_back();
  }
}

}  // namespace

Line smooth(const Route& route, const Router& router, const Style& style) {
  const Grid& grid = router.grid();
  const std::size_t out = route.out.spots.size() - 1;
  const std::size_t in = route.in.spots.size() - 1;
  std::vector<Waypoint> free;
  free.reserve(route.spots.size() + 2);
  // A lead's tip lies beside its sample, which stays as the way round if no straight leg from the tip is legal.
  const auto add = [&](const Waypoint& next) {
    if (free.empty() || length(next.plan - free.back().plan) > 1e-6 * grid.shortest_run()) free.push_back(next);
  };
  add({route.spots[out], route.out.tip});
  for (std::size_t i = out; i + in < route.spots.size(); ++i) add({route.spots[i], grid.plan(route.spots[i])});
  add({route.in.spots.back(), route.in.tip});
  const std::vector<Waypoint> taut = pull_taut(router, free);

  const auto ground_at = [&](const Waypoint& at) { return Leg(grid, at, at).ground(); };
  Line line{{}, out > 0 ? style.lead : 0, in > 0 ? style.lead : 0};
  if (out > 0) line.points.push_back(ground_at({route.spots.front(), grid.plan(route.spots.front())}));
  line.points.push_back(ground_at(taut.front()));
  std::vector<Vec3d> ground;
  std::vector<std::size_t> ends;
  for (std::size_t i = 1; i < taut.size(); ++i) {
    Leg leg(grid, taut[i - 1], taut[i]);
    ground.assign(1, line.points.back());
    while (!leg.done()) {
      leg.advance();
      ground.push_back(leg.ground());
    }
    if (ground.size() == 1) ground.push_back(ground_at(taut[i]));
    simplify(ground, style.profile.half_height / 2, ends, line.points);
  }
  if (in > 0) line.points.push_back(ground_at({route.spots.back(), grid.plan(route.spots.back())}));
  for (Vec3d& point : line.points) point.y += style.profile.depth + style.ground_gap;
  return line;
}

Line level(const Line& line) {
  Line flat{{}, line.straight_start, line.straight_end};
  std::vector<Vec3d>& kept = flat.points;
  for (Vec3d point : line.points) {
    point.y = 0;
    if (!kept.empty() && length(point - kept.back()) < 1e-6) continue;
    if (kept.size() > 1 && length(unit(point - kept.back()) - unit(kept.back() - kept[kept.size() - 2])) < 1e-6) {
      kept.pop_back();
    }
    kept.push_back(point);
  }
  return flat;
}

}  // namespace wayside::tube
