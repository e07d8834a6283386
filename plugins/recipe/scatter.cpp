// Scattering: random places are tried one by one, and kept if the ground suits and nothing is in the way.
#include <wayside/railway.hpp>
#include <wayside/roads.hpp>
#include <wayside/sdk/random.hpp>
#include <wayside/tubes.hpp>

#include "recipe.hpp"

namespace wayside::recipe {

namespace {

// Trying ends when the area seems full: after this many tries, and that many more for each copy that found a place.
constexpr std::uint64_t first_tries = 20'000;
constexpr std::uint64_t tries_for_each = 200;
// Early successes would pay for a long and futile search, so each round of this many must do as well by itself.
constexpr std::uint64_t tries_in_round = 250'000;

Vec2d in_plan(Vec3d point) { return {point.x, point.z}; }

/// A line with round ends, in plan.
struct Obstacle {
  Vec2d from, to;
  double reach = 0;

  [[nodiscard]] bool covers(Vec2d point) const {
    const Vec2d way = to - from;
    const double along = dot(way, way) > 0 ? std::clamp(dot(point - from, way) / dot(way, way), 0.0, 1.0) : 0;
    return length(point - from - way * along) < reach;
  }
};

/// The obstacles in an area, in square buckets.
class Obstacles {
 public:
  Obstacles(Range x, Range z, double clearance, std::uint64_t expected)
      : corner_{x.low, z.low},
        size_{x.high - x.low, z.high - z.low},
        clearance_(clearance),
        side_(
            std::max({clearance, 1e-3,
                      std::max(size_.x, size_.y) / std::clamp(std::sqrt(static_cast<double>(expected)), 32., 2048.)})),
        columns_(bucket(size_.x, size_.x) + 1),
        buckets_(columns_ * (bucket(size_.y, size_.y) + 1)) {}

  void add(Vec3d from, Vec3d to, double width) {
    const Obstacle obstacle{in_plan(from) - corner_, in_plan(to) - corner_, width / 2 + clearance_};
    const Vec2d margin{obstacle.reach, obstacle.reach};
    const auto [west, east] = std::minmax(obstacle.from.x, obstacle.to.x);
    const auto [north, south] = std::minmax(obstacle.from.y, obstacle.to.y);
    const Vec2d low = Vec2d{west, north} - margin;
    const Vec2d high = Vec2d{east, south} + margin;
    if (obstacle.reach == 0 || high.x < 0 || high.y < 0 || low.x > size_.x || low.y > size_.y) return;
    const Obstacle widened{obstacle.from, obstacle.to, obstacle.reach + side_};
    for (std::size_t row = bucket(low.y, size_.y); row <= bucket(high.y, size_.y); ++row) {
      for (std::size_t column = bucket(low.x, size_.x); column <= bucket(high.x, size_.x); ++column) {
        const Vec2d middle = Vec2d{static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5} * side_;
        if (widened.covers(middle)) buckets_[row * columns_ + column].push_back(all_.size());
      }
    }
    all_.push_back(obstacle);
  }
  void add(std::span<const Vec3d> line, double width) {
    for (std::size_t i = 1; i < line.size(); ++i) add(line[i - 1], line[i], width);
  }

  [[nodiscard]] bool cover(Vec2d point) const {
    const Vec2d at = point - corner_;
    const auto& near = buckets_[bucket(at.y, size_.y) * columns_ + bucket(at.x, size_.x)];
    return std::any_of(near.begin(), near.end(), [&](std::size_t each) { return all_[each].covers(at); });
  }

 private:
  [[nodiscard]] std::size_t bucket(double at, double size) const {
    return at > 0 ? static_cast<std::size_t>(std::min(at, size) / side_) : 0;
  }

  Vec2d corner_, size_;
  double clearance_;
  double side_;
  std::size_t columns_;
  std::vector<std::vector<std::size_t>> buckets_;
  std::vector<Obstacle> all_;
};

void add_track(const Railway& railway, Obstacles& obstacles) {
  constexpr double step_radians = 0.05;
  for (const Rail& rail : railway.rails()) {
    for (const TrackSegment& segment : rail.segments()) {
      if (segment.start >= railway.end()) break;
      const int steps = 1 + static_cast<int>(std::min(std::abs(segment.turn) / step_radians, 255.0));
      const auto point = [&](int i) {
        return track_point(segment, segment.start + (segment.end - segment.start) * i / steps, 1).position;
      };
      for (int i = 0; i < steps; ++i) obstacles.add(point(i), point(i + 1), railway.gauge());
    }
  }
}

void add_ways(const Content& layer, Obstacles& obstacles) {
  if (const auto roads = layer.as<Roads>()) {
    const auto templates = roads->templates();
    for (const RoadEdge& edge : roads->edges()) {
      obstacles.add(roads->center_line(edge), templates[edge.road_template].width);
    }
    for (const Bridge& bridge : roads->bridges()) obstacles.add(bridge.start, bridge.end, bridge.width);
  } else if (const auto tubes = layer.as<Tubes>()) {
    for (const Tube& tube : tubes->tubes()) obstacles.add(tube.center_line(), 0);
  } else if (const auto railway = layer.as<Railway>()) {
    add_track(*railway, obstacles);
  }
}

}  // namespace

Ground::Ground(const std::vector<Content>& layers) {
  for (const Content& layer : layers) {
    if (!layer.is(Heightfield::type_name)) continue;
    const HeightGrid& grid = fields_.emplace_back(layer).grid();
    extent_.add(Vec3d{grid.x(0), 0, grid.z(0)});
    extent_.add(Vec3d{grid.x(grid.width - 1), 0, grid.z(grid.height - 1)});
  }
}

std::optional<GroundPoint> Ground::at(double x, double z) const {
  std::optional<GroundPoint> highest;
  for (const Heightfield& field : fields_) {
    const auto found = field.ground_at(x, z);
    if (found && (!highest || found->position.y > highest->position.y)) highest = found;
  }
  return highest;
}

std::optional<Vec3d> Ground::position(std::span<const double> row) const {
  if (row.size() == 3) return Vec3d{row[0], row[1], row[2]};
  const auto spot = at(row[0], row[1]);
  return spot ? std::optional(spot->position) : std::nullopt;
}

std::vector<Transform> scatter(v1::IHost& host, const Placing& placing, const Ground& ground, const WorldData& world) {
  const auto& wish = std::get<Scatter>(placing.where);
  const Range x{std::max(wish.x.low, ground.extent().min.x), std::min(wish.x.high, ground.extent().max.x)};
  const Range z{std::max(wish.z.low, ground.extent().min.z), std::min(wish.z.high, ground.extent().max.z)};
  if (!(x.low <= x.high && z.low <= z.high && std::isfinite(x.high - x.low + z.high - z.low))) {
    reject(placing.where_line, "there is no ground to scatter on; add a step that gives terrain, or move 'area'");
  }
  Obstacles obstacles(x, z, wish.clearance, wish.count + world.placements.size());
  for (const Content& layer : world.layers) {
    add_ways(layer, obstacles);
    for_each_declared_piece(host, layer, [&](Vec3d from, Vec3d to) {
      host.check_cancelled().value();
      obstacles.add(from, to, 0);
    });
  }
  for (const Placement& each : world.placements) obstacles.add(each.transform.origin, each.transform.origin, 0);

  std::vector<Transform> copies;
  sdk::Random random(wish.seed);
  std::size_t before_round = 0;
  for (std::uint64_t tries = 0; copies.size() < wish.count; ++tries) {
    if (tries > first_tries + tries_for_each * copies.size()) break;
    if (tries > 0 && tries % tries_in_round == 0) {
      if (copies.size() - std::exchange(before_round, copies.size()) < tries_in_round / tries_for_each) break;
    }
    if (tries % 1024 == 0) host.check_cancelled().value();
    // Each try draws the same count of numbers, so a change in one place leaves the copies elsewhere as they are.
    const Vec2d at{random.uniform(x.low, x.high), random.uniform(z.low, z.high)};
    const double yaw = random.uniform(0, 2 * std::numbers::pi);
    const double scale = 1 + random.uniform(-wish.variation, wish.variation);
    if (obstacles.cover(at)) continue;
    const auto spot = ground.at(at.x, at.y);
    if (!spot || spot->position.y < wish.heights.low || spot->position.y > wish.heights.high ||
        length(in_plan(spot->normal)) > wish.max_grade * spot->normal.y) {
      continue;
    }
    obstacles.add(spot->position, spot->position, 0);
    copies.push_back(standing(spot->position, placing.yaw.value_or(yaw), placing.scale * scale));
  }
  return copies;
}

}  // namespace wayside::recipe
