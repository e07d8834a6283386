// Ground to test tubes on, with the movement rule and Dijkstra's search written as plainly as can be.
#pragma once

#include <map>
#include <numbers>
#include <queue>

#include <gtest/gtest.h>

#include <wayside/heightfield.hpp>
#include <wayside/sdk/random.hpp>
#include <wayside/testing.hpp>
#include <wayside/tubes.hpp>
#include <wayside/world.hpp>

#define EXPECT_SAYS(outcome, text) EXPECT_PRED_FORMAT2(::testing::IsSubstring, text, messages(outcome))

namespace wayside::testing {

constexpr double pi = std::numbers::pi;
constexpr double unreachable = Box::unbounded;

inline Vec2d plan(Vec3d point) { return {point.x, point.z}; }

inline double distance_to_segment(Vec2d p, Vec2d a, Vec2d b) {
  const double part = a == b ? 0 : std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
  return length(a + (b - a) * part - p);
}

inline double distance_between(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
  if (cross(b - a, c - a) * cross(b - a, d - a) < -1e-12 && cross(d - c, a - c) * cross(d - c, b - c) < -1e-12)
    return 0;
  return std::min({distance_to_segment(a, c, d), distance_to_segment(b, c, d), distance_to_segment(c, a, b),
                   distance_to_segment(d, a, b)});
}

/// The least height over the ground of many points on its triangles.
inline double least_height(const Tube& tube, const Heightfield& terrain) {
  const Mesh mesh = tube.object().mesh();
  const auto positions = mesh.positions();
  double least = unreachable;
  for (const Triangle& triangle : mesh.triangles()) {
    const Vec3d a = to_double(positions[triangle[0]]);
    const Vec3d b = to_double(positions[triangle[1]]) - a;
    const Vec3d c = to_double(positions[triangle[2]]) - a;
    const int parts = 1 + static_cast<int>(std::max(length(b), length(c)) / 2);
    for (int i = 0; i <= parts; ++i) {
      for (const int k : {0, (parts - i) / 2, parts - i}) {
        const Vec3d point = tube.origin() + a + (b * i + c * k) / parts;
        if (const auto height = terrain.height_at(point.x, point.z)) least = std::min(least, point.y - *height);
      }
    }
  }
  return least;
}

/// Of the centre line, as rise over run.
inline double steepest(const Tube& tube) {
  const auto line = tube.center_line();
  double most = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    most = std::max(most, std::abs(line[i].y - line[i - 1].y) / length(plan(line[i] - line[i - 1])));
  }
  return most;
}

inline Tube first_tube(const Outcome<World>& world) { return world->layer<Tubes>()->tubes().at(0); }

/// A building's walls, or a tube's centre line.
struct Outline {
  std::vector<Vec2d> points;
  double reach = 0;
  bool solid = false;

  static Outline building(std::span<const double> row, double reach) {
    const Vec2d middle{row[0], row[1]};
    const Vec2d ahead = Vec2d{std::sin(row[4]), -std::cos(row[4])} * (row[3] / 2);
    const Vec2d right = Vec2d{std::cos(row[4]), std::sin(row[4])} * (row[2] / 2);
    const Vec2d first = middle + ahead + right;
    return {{first, middle - ahead + right, middle - ahead - right, middle + ahead - right, first}, reach, true};
  }

  [[nodiscard]] double distance(Vec2d a, Vec2d b) const {
    double least = unreachable;
    bool inside = solid;
    for (std::size_t i = 1; i < points.size(); ++i) {
      least = std::min(least, distance_between(a, b, points[i - 1], points[i]));
      inside = inside && cross(points[i] - points[i - 1], a - points[i - 1]) > 0;
    }
    return inside ? 0 : least;
  }
};

struct Ground {
  HeightGrid grid;
  std::vector<float> heights = std::vector<float>(grid.size());
  double max_grade = 0.25;
  std::map<std::int64_t, Outline> obstacles;

  /// Rough hills in oblong cells, away from the origin, with some holes.
  static Ground random(sdk::Random& random, std::uint32_t side, double holes) {
    Ground ground{{side, side - 3, random.uniform(6, 12), random.uniform(6, 12), 1000, -500}};
    const Vec3d wave{random.uniform(0.2, 0.6), random.uniform(0, 7), random.uniform(0.2, 0.6)};
    for (std::size_t i = 0; i < ground.heights.size(); ++i) {
      const TubeCell at = ground.cell(i);
      const double hills = wave.y * std::sin(wave.x * at.column) * std::cos(wave.z * at.row);
      ground.heights[i] =
          random.chance(holes) ? Heightfield::no_data : static_cast<float>(hills + random.uniform(0, 3));
    }
    return ground;
  }

  [[nodiscard]] TubeCell cell(std::size_t index) const {
    return {static_cast<std::uint32_t>(index % grid.width), static_cast<std::uint32_t>(index / grid.width)};
  }
  [[nodiscard]] std::size_t index(TubeCell at) const { return grid.index(at.column, at.row); }
  [[nodiscard]] Vec2d place(TubeCell at) const { return {grid.x(at.column), grid.z(at.row)}; }
  [[nodiscard]] double height(TubeCell at) const {
    return at.column < grid.width && at.row < grid.height ? heights[index(at)] : Heightfield::no_data;
  }
  [[nodiscard]] TubeCell any_cell(sdk::Random& random) const {
    while (true) {
      if (const TubeCell at = cell(random.below(grid.size())); !std::isnan(height(at))) return at;
    }
  }

  [[nodiscard]] double step(TubeCell from, TubeCell to) const {
    const double run = length(place(to) - place(from));
    const double rise = height(to) - height(from);
    if (std::isnan(rise + height({from.column, to.row}) + height({to.column, from.row}))) return unreachable;
    if (std::abs(rise) > max_grade * run + 1e-9) return unreachable;
    for (const auto& [number, outline] : obstacles) {
      if (outline.distance(place(from), place(to)) < outline.reach) return unreachable;
    }
    return std::hypot(run, rise);
  }

  [[nodiscard]] std::vector<double> distances(TubeCell start) const {
    std::vector<double> all(grid.size(), unreachable);
    std::priority_queue<std::pair<double, std::size_t>> open;
    for (open.emplace(0, index(start)); !open.empty();) {
      const auto [negative, at] = open.top();
      open.pop();
      if (all[at] != unreachable) continue;
      all[at] = -negative;
      for (std::uint32_t i = 0; i < 9; ++i) {
        const TubeCell next{cell(at).column + i % 3 - 1, cell(at).row + i / 3 - 1};
        if (std::isnan(height(next)) || all[index(next)] != unreachable) continue;
        if (const double cost = step(cell(at), next); cost != unreachable) open.emplace(negative - cost, index(next));
      }
    }
    return all;
  }
};

class TubeTest : public ::testing::Test {
 protected:
  Parameters on(const Ground& ground, Parameters more = {}) {
    return more.set("terrain", *make_heightfield(host, ground.grid, ground.heights)).set("max_grade", ground.max_grade);
  }
  Session open(const Ground& ground, const Parameters& more = {}) {
    return *host.open_session({.kind = "tube", .parameters = on(ground, more)});
  }
  Outcome<World> generate(const Ground& ground, const Parameters& more) {
    return host.generate<World>({.kind = "tube", .parameters = on(ground, more)});
  }
  static Tube ask(Session& session, const TubeQuery& query) { return Tube(*session.query(query.parameters())); }

  TestHost host;
};

}  // namespace wayside::testing
