// Each corner's change of slope is spread over a triangle around it. On even steps that gives the cubic B-spline of the
// points, so an arc keeps an even curvature. Unlike a spline through the points, it never swings beside a straight.
#include "smoothing.hpp"

namespace wayside::opendrive {

namespace {

constexpr double shortest_step = 1e-6;
constexpr double least_change = 1e-7;  // Of slope. Less is rounding error.
constexpr int samples_in_a_pin = 12;

struct Corner {
  double along = 0;
  Vec2d change;      // Of slope.
  double reach = 0;  // To each side.
};

Vec2d slope_after(std::span<const Vertex> line, std::size_t i) {
  return (line[i + 1].value - line[i].value) / (line[i + 1].along - line[i].along);
}

std::vector<Vertex> without_repeats(std::span<const Vertex> line) {
  std::vector<Vertex> kept{line.front()};
  for (const Vertex& next : line) {
    if (std::min(next.along - kept.back().along, line.back().along - next.along) > shortest_step) kept.push_back(next);
  }
  kept.push_back(line.back());
  return kept;
}

std::vector<Corner> corners_of(std::span<const Vertex> line, const Smoothing& smoothing) {
  std::vector<Corner> corners;
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    const Vec2d change = slope_after(line, i) - slope_after(line, i - 1);
    if (length(change) > least_change) corners.push_back({line[i].along, change});
  }
  const double size = line.back().along;
  const std::size_t count = corners.size();
  for (std::size_t i = 0; i < count; ++i) {
    const double along = corners[i].along;
    const double before = along - (i > 0 ? corners[i - 1].along : -along);
    const double after = (i + 1 < count ? corners[i + 1].along : 2 * size - along) - along;
    const Vec2d change = corners[i].change;
    const double step = std::min(std::max(before, after), 2 * std::min(before, after));
    const double radius = (before + after) / 2 / length(change);
    // Only triangles that reach a whole number of steps add up evenly.
    const double steps = std::max(1.0, std::floor(std::min(smoothing.ease, 0.4 * radius) / step));
    const double reach = corners[i].reach = std::min({steps * step, 6 * smoothing.cut / length(change), size});
    // An opposite corner beyond the end keeps that end in its place, and straight.
    if (along < reach) corners.push_back({-along, -change, reach});
    if (size - along < reach) corners.push_back({2 * size - along, -change, reach});
  }
  return corners;
}

/// Both ends, where each triangle starts, peaks and ends, and where `pin` works.
std::vector<double> places_to_sample(std::span<const Corner> corners, double size, double pin_reach) {
  std::vector<std::pair<double, double>> wanted;  // Each with the gap within which another place will do.
  for (const Corner& corner : corners) {
    for (const double side : {-1, 0, 1}) wanted.emplace_back(corner.along + side * corner.reach, corner.reach / 50);
  }
  const double step = std::min(size, pin_reach) / samples_in_a_pin;
  for (int i = 1; i <= samples_in_a_pin; ++i) {
    for (const double along : {i * step, size - i * step}) wanted.emplace_back(along, step / 4);
  }
  std::sort(wanted.begin(), wanted.end());
  std::vector<double> places{0};
  for (const auto& [along, gap] : wanted) {
    if (std::min(along - places.back(), size - along) > gap) places.push_back(along);
  }
  places.push_back(size);
  return places;
}

}  // namespace

std::vector<Sample> smooth(std::span<const Vertex> line, const Smoothing& smoothing) {
  const std::vector<Vertex> vertices = without_repeats(line);
  const std::vector<Corner> corners = corners_of(vertices, smoothing);
  std::vector<Sample> curve;
  std::size_t leg = 0;
  for (const double along : places_to_sample(corners, vertices.back().along, smoothing.pin_reach)) {
    while (leg + 2 < vertices.size() && vertices[leg + 1].along <= along) ++leg;
    const Vec2d slope = slope_after(vertices, leg);
    curve.push_back({along, vertices[leg].value + slope * (along - vertices[leg].along), slope, {}});
  }
  for (const Corner& corner : corners) {
    auto sample = std::partition_point(curve.begin(), curve.end(),
                                       [&](const Sample& each) { return each.along <= corner.along - corner.reach; });
    for (; sample != curve.end() && sample->along < corner.along + corner.reach; ++sample) {
      const double weight = 1 - std::abs(sample->along - corner.along) / corner.reach;
      sample->value = sample->value + corner.change * (corner.reach * weight * weight * weight / 6);
      sample->slope = sample->slope + corner.change * (weight * weight / (sample->along < corner.along ? 2 : -2));
      sample->bend = sample->bend + corner.change * (weight / corner.reach);
    }
  }
  return curve;
}

void pin(std::span<Sample> curve, std::size_t end, Vec2d value, Vec2d slope, const Smoothing& smoothing) {
  const Sample tip = end == 0 ? curve.front() : curve.back();
  const double run = std::min(curve.back().along, smoothing.pin_reach) * (end == 0 ? 1 : -1);
  const Vec2d shift = value - tip.value;
  const Vec2d swing = (slope - tip.slope) * run;
  for (Sample& sample : curve) {
    const double x = (sample.along - tip.along) / run;
    if (x >= 1) continue;
    // Hermite's quintics, which leave the second derivative alone at both of their ends.
    const double y = 1 - x;
    sample.value = sample.value + (shift * (1 + 3 * x + 6 * x * x) + swing * (x * (1 + 3 * x))) * (y * y * y);
    sample.slope = sample.slope + (shift * (-30 * x * x) + swing * (1 + 2 * x - 15 * x * x)) * (y * y / run);
    sample.bend = sample.bend + (shift * (60 * (2 * x - 1)) + swing * (60 * x - 36)) * (x * y / (run * run));
  }
}

}  // namespace wayside::opendrive
