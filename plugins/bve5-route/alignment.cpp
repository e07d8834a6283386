#include "alignment.hpp"

#include <algorithm>

namespace bve5 {

namespace {

Vec3d level(double heading) { return {std::sin(heading), 0, std::cos(heading)}; }

}  // namespace

void Alignment::integrate(std::span<const double> cuts) {
  // A map may have statements at distances below 0.
  const double first_heading = curvature.at(0).integral + kinks.at(-std::numeric_limits<double>::min()).value;
  first_height_ = gradient.at(0).integral;
  Vec3d origin;
  nodes_.reserve(cuts.size());
  for (const double distance : cuts) {
    const Profile::Sample bend = curvature.at(distance);
    const Profile::Sample slope = gradient.at(distance);
    const double heading = bend.integral + kinks.at(distance).value - first_heading;
    const Vec3d position =
        nodes_.empty() ? Vec3d{0, slope.integral - first_height_, 0} : from(nodes_.back(), distance).position;
    nodes_.push_back({distance,
                      {position, heading, level(heading), bend.value, slope.value},
                      bend.integral,
                      curvature.piece_at(distance),
                      gradient.piece_at(distance)});
    if (distance == 0) origin = position;
  }
  for (Node& node : nodes_) node.point.position = node.point.position - origin;
}

Alignment::Point Alignment::at(double distance) const {
  const auto next =
      std::partition_point(nodes_.begin(), nodes_.end(), [&](const Node& node) { return node.distance <= distance; });
  if (next != nodes_.begin()) return from(*(next - 1), distance);
  const Point& first = next->point;
  return {first.position + first.forward * (distance - next->distance), first.heading, first.forward};
}

/// Exact on a circle. In a transition, Simpson's rule gives the direction of the chord.
Alignment::Point Alignment::from(const Node& node, double distance) const {
  const double run = distance - node.distance;
  const Profile::Sample bend = curvature.at(distance, node.curve_piece);
  const Profile::Sample slope = gradient.at(distance, node.gradient_piece);
  Point point{node.point.position, node.point.heading, node.point.forward, bend.value, slope.value};
  Vec3d chord = point.forward * run;
  if (bend.value != 0 || node.point.curvature != 0) {
    const double turn = bend.integral - node.turned;
    const double half_way = curvature.at(node.distance + run / 2, node.curve_piece).integral - node.turned;
    chord = level(point.heading + (4 * half_way + turn) / 6) * (run * chord_ratio(turn));
    point.heading += turn;
    point.forward = level(point.heading);
  }
  point.position = {point.position.x + chord.x, slope.integral - first_height_, point.position.z + chord.z};
  return point;
}

}  // namespace bve5
