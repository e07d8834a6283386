// Joining two poses by one clothoid follows Bertolazzi and Frego, "G1 fitting with clothoids" (2015).
#include "plan_view.hpp"

#include <array>
#include <numbers>

namespace wayside::opendrive {

namespace {

constexpr double most_turn = std::numbers::pi / 2;  // Of one piece.
constexpr double stray_share = 1.0 / 350;           // Of a lane's width: how far a piece may leave the curve.
constexpr double unseen = 1e-6;                     // Metres.

struct Pose {
  Vec2d at;
  double heading = 0;  // It counts on past a full turn.
  double curvature = 0;
  double distance = 0;
};

std::vector<Pose> poses_of(std::span<const Sample> curve) {
  std::vector<Pose> poses;
  poses.reserve(curve.size());
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const Sample& here = curve[i];
    const double speed = length(here.slope);
    Pose pose{here.value, angle_between({1, 0}, here.slope), cross(here.slope, here.bend) / (speed * speed * speed)};
    if (i > 0) {
      const Sample& before = curve[i - 1];
      pose.heading = poses.back().heading + angle_between(before.slope, here.slope);
      pose.distance = poses.back().distance + (here.along - before.along) * (length(before.slope) + speed) / 2;
    }
    poses.push_back(pose);
  }
  return poses;
}

/// Its heading against the chord is `start + turn * x + bulge * x * (x - 1)`, as x goes from 0 to 1.
Geometry clothoid_between(const Pose& from, const Pose& to) {
  // Gauss and Legendre's rule of 8 points: each distance from the middle, with its weight.
  constexpr std::array<Vec2d, 4> rule{{{0.0917173212478249, 0.1813418916891810},
                                       {0.2627662049581645, 0.1568533229389436},
                                       {0.3983332387068134, 0.1111905172266872},
                                       {0.4801449282487681, 0.0506142681451881}}};
  const Vec2d chord = to.at - from.at;
  const double start = angle_between(chord, {std::cos(from.heading), std::sin(from.heading)});
  const double turn = to.heading - from.heading;
  double bulge = 3 * (2 * start + turn);
  Vec2d reached;
  for (int round = 0; round < 10; ++round) {
    reached = {};
    double rate = 0;
    for (const Vec2d node : rule) {
      for (const double x : {0.5 - node.x, 0.5 + node.x}) {
        const double angle = start + turn * x + bulge * x * (x - 1);
        const Vec2d step = Vec2d{std::cos(angle), std::sin(angle)} * node.y;
        reached = reached + step;
        rate += step.x * x * (x - 1);
      }
    }
    if (std::abs(reached.y) < 1e-12) break;
    bulge -= reached.y / rate;
  }
  const double size = length(chord) / reached.x;
  // A reader loses its precision on a spiral that is all but an arc, and on an arc that is all but a line.
  if (std::abs(bulge) * size < unseen && std::abs(bulge) < 1e-3) bulge = 0;
  const double mean = std::abs(turn) * std::max(size, 1.0) < unseen && bulge == 0 ? 0 : turn;
  return {0,
          from.at,
          std::remainder(from.heading, 2 * std::numbers::pi),
          size,
          (mean - bulge) / size,
          (mean + bulge) / size};
}

bool one_clothoid_fits(std::span<const Pose> poses, double lane_width) {
  const Pose& from = poses.front();
  const Pose& to = poses.back();
  if (std::ranges::any_of(poses, [&](const Pose& pose) { return std::abs(pose.heading - from.heading) > most_turn; })) {
    return false;
  }
  const Geometry piece = clothoid_between(from, to);
  const auto same_curvature = [&](double own, double wanted) {
    return std::abs(own - wanted) <= 0.02 * std::abs(wanted) + 0.0005 / lane_width;
  };
  if (!same_curvature(piece.start_curvature, from.curvature) || !same_curvature(piece.end_curvature, to.curvature)) {
    return false;
  }
  double aside = 0;
  double last_error = 0;
  for (std::size_t i = 1; i < poses.size(); ++i) {
    const double share = (poses[i].distance - from.distance) / (to.distance - from.distance);
    const double mean = piece.start_curvature + (piece.end_curvature - piece.start_curvature) * share / 2;
    const double error = from.heading + mean * share * piece.length - poses[i].heading;
    aside += (last_error + error) / 2 * (poses[i].distance - poses[i - 1].distance);
    if (!(std::abs(aside) <= stray_share * lane_width)) return false;
    last_error = error;
  }
  return true;
}

}  // namespace

std::vector<Vertex> line_in_plan(std::span<const Vec3d> points) {
  std::vector<Vertex> line;
  line.reserve(points.size());
  for (const Vec3d point : points) {
    const Vec2d at = in_plane(point);
    line.push_back({line.empty() ? 0 : line.back().along + length(at - line.back().value), at});
  }
  return line;
}

PlanView::PlanView(std::span<const Sample> curve, double lane_width) : along_{0}, s_{0} {
  const std::vector<Pose> poses = poses_of(curve);
  const auto fits = [&](std::size_t first, std::size_t last) {
    return one_clothoid_fits(std::span(poses).subspan(first, last - first + 1), lane_width);
  };
  in_long_pieces(poses.size(), fits, [&](std::size_t first, std::size_t last) {
    Geometry& piece = pieces_.emplace_back(clothoid_between(poses[first], poses[last]));
    piece.s = s_.back();
    const double scale = piece.length / (poses[last].distance - poses[first].distance);
    for (std::size_t i = first + 1; i <= last; ++i) {
      along_.push_back(curve[i].along);
      s_.push_back(piece.s + (poses[i].distance - poses[first].distance) * scale);
    }
  });
}

double PlanView::s_at(double along) const {
  const auto next =
      static_cast<std::size_t>(std::upper_bound(along_.begin() + 1, along_.end() - 1, along) - along_.begin());
  return std::lerp(s_[next - 1], s_[next], (along - along_[next - 1]) / (along_[next] - along_[next - 1]));
}

}  // namespace wayside::opendrive
