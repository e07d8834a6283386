// An arc, a straight and an arc, after Dubins, "On Curves of Minimal Length with a Constraint on Average Curvature"
// (1957). There is such a path between any two poses.
#include "turn_curve.hpp"

#include <algorithm>
#include <optional>

namespace wayside::lanes {

namespace {

struct Path {
  double radius = 0;
  double first_turn = 0;  // Negative to the left, like the last.
  double straight = 0;
  double last_turn = 0;
};

/// The widest single arc, where the two lines meet about half way, as at most street corners.
std::optional<Path> plain_corner(const Pose& from, const Pose& to) {
  const double sine = cross(from.heading, to.heading);
  if (std::abs(sine) < 0.01) return std::nullopt;
  const double before = cross(to.at - from.at, to.heading) / sine;
  const double after = cross(from.heading, to.at - from.at) / sine;
  if (std::min(before, after) <= 0.25 * std::abs(std::max(before, after))) return std::nullopt;
  const double turn = angle_between(from.heading, to.heading);
  const double radius = std::min(before, after) / std::tan(std::abs(turn) / 2);
  return before < after ? Path{radius, turn, after - before, 0} : Path{radius, 0, before - after, turn};
}

/// The angle from one heading to another, turning only to one side: 1 for the right, and -1 for the left.
double sweep(Vec2d from, Vec2d to, double side) {
  const double angle = angle_between(from, to) * side;
  return side * (angle < -1e-9 ? angle + 360 * degree : std::max(angle, 0.0));
}

std::optional<Path> two_arcs(const Pose& from, const Pose& to, double radius, double first_side, double last_side) {
  const Vec2d apart =
      to.at + right_of(to.heading) * (last_side * radius) - (from.at + right_of(from.heading) * (first_side * radius));
  const double aside = (last_side - first_side) * radius;  // Of the second centre, across the straight.
  if (dot(apart, apart) < aside * aside) return std::nullopt;
  const double straight = std::sqrt(dot(apart, apart) - aside * aside);
  const Vec2d heading = unit(apart * straight - right_of(apart) * aside, from.heading);
  return Path{radius, sweep(from.heading, heading, first_side), straight, sweep(heading, to.heading, last_side)};
}

/// Weighs length against tightness. `size` is about the distance between the poses.
Path gentlest_path(const Pose& from, const Pose& to, double size, double lane_width) {
  const double tightest = std::min(0.15 * size, 0.4 * lane_width);
  Path best;
  double least = Box::unbounded;
  for (const double radius : {3 * size, size, 0.49 * size, 0.3 * size, 0.15 * size, tightest}) {
    for (const Vec2d sides : {Vec2d{1, 1}, Vec2d{-1, -1}, Vec2d{1, -1}, Vec2d{-1, 1}}) {
      const auto path = two_arcs(from, to, radius, sides.x, sides.y);
      if (!path) continue;
      const double turning = std::abs(path->first_turn) + std::abs(path->last_turn);
      if (turning > 200 * degree && radius > lane_width) continue;  // A wide loop would leave the road.
      const double cost = path->straight + turning * (radius + 0.1 * size * size / radius);
      if (cost >= least) continue;
      least = cost;
      best = *path;
    }
  }
  return best;
}

}  // namespace

std::vector<Vec2d> turn_curve(const Pose& from, const Pose& to, double lane_width) {
  const double size = std::max(length(to.at - from.at), lane_width / 100);
  const std::optional<Path> corner = plain_corner(from, to);
  const Path path = corner ? *corner : gentlest_path(from, to, size, lane_width);
  const double spacing = std::max(lane_width, size / 16);

  std::vector<Vec2d> points{from.at};
  Pose pose = from;
  const auto advance = [&](double distance, double turn) {
    const double steps = std::ceil(std::max(std::abs(turn) / curve_step, distance / spacing));
    if (steps == 0) return;
    const double chord = turn == 0 ? distance / steps : 2 * path.radius * std::sin(std::abs(turn) / steps / 2);
    const Vec2d half_turn = rotated({1, 0}, turn / steps / 2);
    const auto veer = [&] { pose.heading = pose.heading * half_turn.x + right_of(pose.heading) * half_turn.y; };
    for (int step = 0; step < steps; ++step) {
      veer();
      pose.at = pose.at + pose.heading * chord;
      veer();
      if (length(pose.at - points.back()) > std::min(size, path.radius) / 1000) points.push_back(pose.at);
    }
  };
  advance(path.radius * std::abs(path.first_turn), path.first_turn);
  advance(path.straight, 0);
  advance(path.radius * std::abs(path.last_turn), path.last_turn);
  points.resize(std::max<std::size_t>(points.size(), 2));
  points.back() = to.at;
  return points;
}

}  // namespace wayside::lanes
