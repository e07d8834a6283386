#include "profile.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bve5 {

namespace {

/// The first point beyond a distance.
template <class Point>
auto point_after(const std::vector<Point>& points, double distance) {
  return std::partition_point(points.begin(), points.end(),
                              [&](const Point& point) { return point.distance <= distance; });
}

void cut_finely(double from, double to, std::vector<double>& cuts) {
  const auto pieces = static_cast<int>(std::ceil((to - from) / finest_piece));
  for (int i = 1; i < pieces; ++i) cuts.push_back(from + (to - from) * i / pieces);
}

}  // namespace

void Profile::begin(double distance, double value) {
  if (!mark_) return jump(distance, value);
  jump(*mark_, last());
  add(distance, value, ramps_);
}

void Profile::interpolate(double distance, double value) {
  if (mark_ || empty()) return begin(distance, value);
  add(distance, value, ramps_);
}

void Profile::add(double distance, double value, Shape arrival) {
  Point point{distance, value, 0, value == last() ? Shape::jump : arrival};
  if (!empty()) {
    const Point& before = points_.back();
    point.integral = distance > before.distance ? between(before, point, distance).integral : before.integral;
  }
  points_.push_back(point);
  mark_.reset();
}

Profile::Sample Profile::between(const Point& from, const Point& to, double distance) {
  const double run = distance - from.distance;
  const Sample held{from.value, from.integral + from.value * run};
  if (to.arrival == Shape::jump) return held;
  const double length = to.distance - from.distance;
  const double change = to.value - from.value;
  const double part = run / length;
  if (to.arrival == Shape::linear) return {held.value + change * part, held.integral + change * run * part / 2};
  const double angle = std::numbers::pi * part;
  return {held.value + change * (1 - std::cos(angle)) / 2,
          held.integral + change * (run - length * std::sin(angle) / std::numbers::pi) / 2};
}

std::size_t Profile::piece_at(double distance) const {
  return static_cast<std::size_t>(point_after(points_, distance) - points_.begin());
}

Profile::Sample Profile::at(double distance, std::size_t piece) const {
  if (piece == 0) return {};
  return between(points_[piece - 1], piece < points_.size() ? points_[piece] : Point(), distance);
}

void Profile::add_cuts(std::vector<double>& cuts) const {
  for (std::size_t i = 0; i < points_.size(); ++i) {
    if (i > 0 && points_[i].arrival != Shape::jump) cut_finely(points_[i - 1].distance, points_[i].distance, cuts);
    cuts.push_back(points_[i].distance);
  }
}

void Offset::add(double distance, std::optional<double> value, std::optional<double> radius) {
  const Point before = points_.empty() ? Point() : points_.back();
  const Point point{distance, value.value_or(before.value), radius.value_or(before.radius)};
  const double run = distance - before.distance;
  const double rise = point.value - before.value;
  if (const double chord = std::hypot(run, rise); run > 0 && chord < 2 * std::abs(before.radius)) {
    const double direction = std::atan2(rise, run);
    const double half_turn = std::asin(chord / (2 * before.radius));
    // An arc that doubles back has no one offset for each distance.
    if (std::abs(direction) + std::abs(half_turn) < std::numbers::pi / 2) {
      points_.back().sine = std::sin(direction - half_turn);
    }
  }
  points_.push_back(point);
}

Offset::Sample Offset::at(double distance) const {
  if (points_.empty()) return {};
  const auto next = point_after(points_, distance);
  if (next == points_.begin()) return {next->value};
  const Point& from = *(next - 1);
  if (next == points_.end()) return {from.value};
  const double run = distance - from.distance;
  if (!from.sine) {
    const double slope = (next->value - from.value) / std::max(next->distance - from.distance, 1e-9);
    return {from.value + slope * run, slope};
  }
  const auto cosine = [](double sine) { return std::sqrt(std::max(1 - sine * sine, 1e-18)); };
  const double sine = *from.sine + run / from.radius;
  return {from.value + from.radius * (cosine(*from.sine) - cosine(sine)), sine / cosine(sine)};
}

void Offset::add_cuts(std::vector<double>& cuts) const {
  for (std::size_t i = 0; i < points_.size(); ++i) {
    cuts.push_back(points_[i].distance);
    if (points_[i].sine) cut_finely(points_[i].distance, points_[i + 1].distance, cuts);
  }
}

}  // namespace bve5
