#include "fixture.hpp"

#include <numbers>

#include <wayside/sdk/random.hpp>

namespace wayside::testing {

Sketch& Sketch::road(const std::vector<Vec2d>& points, double width, LaneCounts lanes, double height) {
  std::vector<Vec3d> line;
  line.reserve(points.size());
  for (const Vec2d point : points) line.push_back({point.x, height, point.y});
  const auto node = [&](Vec3d at) {
    const auto index = std::find(data.nodes.begin(), data.nodes.end(), at) - data.nodes.begin();
    if (index == std::ssize(data.nodes)) data.nodes.push_back(at);
    return static_cast<std::uint32_t>(index);
  };
  const std::uint32_t start = node(line.front());
  data.add_edge(start, node(line.back()), static_cast<std::uint32_t>(counts.size()), line);
  data.templates.push_back({"road", width});
  counts.push_back(lanes);
  return *this;
}

Roads Sketch::seal(Store& store) const {
  return *Builder(store, *make_roads(store, data)).copy("template.lane_counts", counts).seal<Roads>();
}

Sketch random_sketch(std::uint64_t seed, int roads) {
  sdk::Random random(seed);
  const double side = random.uniform(10, 80) * std::sqrt(roads);
  std::vector<Vec2d> places(static_cast<std::size_t>(roads));
  for (Vec2d& place : places) place = {random.uniform(0, side), random.uniform(0, side)};
  Sketch sketch;
  for (int i = 0; i < roads; ++i) {
    std::vector<Vec2d> points{places[random.below(places.size())]};
    for (auto left = random.below(6); left > 0; --left) {
      const double step = std::array{0.0, 0.01, 2.0, 15.0, 60.0}[random.below(5)];
      points.push_back(points.back() + Vec2d{random.uniform(-step, step), random.uniform(-step, step)});
    }
    points.push_back(places[random.below(places.size())]);
    const auto each = static_cast<std::uint32_t>(random.chance(0.6) ? 1 : random.between(2, 3));
    const LaneCounts lanes{each, seed % 2 == 0 ? each : static_cast<std::uint32_t>(random.below(3))};
    sketch.road(points, 3.5 * (lanes.forward + lanes.backward), lanes);
  }
  return sketch;
}

double sharpest_corner(std::span<const Vec3d> line) {
  double sharpest = 0;
  for (std::size_t i = 2; i < line.size(); ++i) {
    const Vec2d in{line[i - 1].x - line[i - 2].x, line[i - 1].z - line[i - 2].z};
    const Vec2d out{line[i].x - line[i - 1].x, line[i].z - line[i - 1].z};
    // A step that does not move in plan is a jump in height, or hides a corner.
    if (in == Vec2d() || out == Vec2d()) return 180;
    sharpest = std::max(sharpest, std::abs(std::atan2(cross(in, out), dot(in, out))) * 180 / std::numbers::pi);
  }
  return sharpest;
}

::testing::AssertionResult can_be_followed(const Lanes& lanes) {
  const auto all = lanes.lanes();
  const auto fault = [&](std::uint32_t lane) {
    const Vec3d at = lanes.line(all[lane]).front();
    return ::testing::AssertionFailure() << "lane " << lane << ", which starts at (" << at.x << ", " << at.z << "), ";
  };
  for (std::uint32_t lane = 0; lane < all.size(); ++lane) {
    const double corner = sharpest_corner(lanes.line(all[lane]));
    if (corner > 10) return fault(lane) << "has a corner of " << corner << " degrees";
  }
  for (const Turn& turn : lanes.turns()) {
    for (const auto& [first, second] : {std::pair(turn.from, turn.through), std::pair(turn.through, turn.to)}) {
      const auto before = lanes.line(all[first]).last(2);
      const auto after = lanes.line(all[second]);
      if (before[1] != after[0]) return fault(second) << "does not start where lane " << first << " ends";
      const double corner = sharpest_corner(std::array{before[0], after[0], after[1]});
      if (corner > 10) return fault(second) << "is at " << corner << " degrees to lane " << first;
    }
  }
  return ::testing::AssertionSuccess();
}

::testing::AssertionResult has_no_loose_end(const Lanes& lanes) {
  std::vector<bool> entered(lanes.lanes().size());
  std::vector<bool> left(entered.size());
  for (const Turn& turn : lanes.turns()) {
    left[turn.from] = entered[turn.through] = left[turn.through] = entered[turn.to] = true;
  }
  for (std::size_t lane = 0; lane < entered.size(); ++lane) {
    if (!entered[lane] || !left[lane]) return ::testing::AssertionFailure() << "lane " << lane << " has a loose end";
  }
  return ::testing::AssertionSuccess();
}

std::vector<bool> reachable_from(const Lanes& lanes, std::uint32_t lane) {
  std::vector<bool> reached(lanes.lanes().size());
  reached[lane] = true;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const Turn& turn : lanes.turns()) {
      if (reached[turn.from] && !reached[turn.through]) grew = reached[turn.through] = reached[turn.to] = true;
    }
  }
  return reached;
}

double distance_to_line(std::span<const Vec3d> line, Vec3d point) {
  double least = Box::unbounded;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec3d way = line[i] - line[i - 1];
    least = std::min({least, length(point - line[i - 1]), length(point - line[i])});
    if (dot(point - line[i - 1], way) > 0 && dot(point - line[i], way) < 0) {
      least = std::min(least, length(cross(point - line[i], way)) / length(way));
    }
  }
  return least;
}

}  // namespace wayside::testing
