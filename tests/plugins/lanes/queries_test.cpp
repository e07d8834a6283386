// LaneMap, against searches that try everything.
#include <wayside/sdk/random.hpp>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

using LaneQueries = LanesTest;
constexpr double no_height = std::numeric_limits<double>::quiet_NaN();

double length_of(std::span<const Vec3d> line) {
  double sum = 0;
  for (std::size_t i = 1; i < line.size(); ++i) sum += length(line[i] - line[i - 1]);
  return sum;
}

Vec3d walk(std::span<const Vec3d> line, double distance) {
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double step = length(line[i] - line[i - 1]);
    if (distance <= step) return line[i - 1] + unit(line[i] - line[i - 1]) * distance;
    distance -= step;
  }
  return line.back();
}

double nearest_of_all(const Lanes& lanes, Vec3d point, Vec3d heading) {
  double least = Box::unbounded;
  for (const Lane& lane : lanes.lanes()) {
    const auto line = lanes.line(lane);
    for (std::size_t i = 1; i < line.size(); ++i) {
      if (heading != Vec3d() && dot(line[i] - line[i - 1], heading) <= 0) continue;
      least = std::min(least, distance_to_line(line.subspan(i - 1, 2), point));
    }
  }
  return least;
}

/// What it costs to drive the whole of `driven`, for traffic that arrives at the start of `entered`.
double cost_of_leg(const Lanes& lanes, std::uint32_t entered, std::uint32_t driven) {
  const Lane& a = lanes.lanes()[entered];
  const Lane& b = lanes.lanes()[driven];
  if (entered != driven && (a.way == Lane::none || a.way != b.way || a.backward != b.backward)) return Box::unbounded;
  const double shift = length(lanes.line(a).front() - lanes.line(b).front());
  const double size = length_of(lanes.line(b));
  return size < 3 * shift ? Box::unbounded : shift + size;
}

/// By Bellman and Ford's method: from the start of one lane to the end of each.
std::vector<double> costs_from(const Lanes& lanes, std::uint32_t first) {
  const auto count = static_cast<std::uint32_t>(lanes.lanes().size());
  std::vector<double> to_start(count, Box::unbounded);
  std::vector<double> to_end = to_start;
  std::vector<double> tried = to_start;
  to_start[first] = 0;
  while (tried != to_start) {
    for (std::uint32_t a = 0; a < count; ++a) {
      if (std::exchange(tried[a], to_start[a]) == to_start[a]) continue;
      for (std::uint32_t b = 0; b < count; ++b) to_end[b] = std::min(to_end[b], to_start[a] + cost_of_leg(lanes, a, b));
    }
    for (const Turn& turn : lanes.turns()) {
      to_start[turn.through] = std::min(to_start[turn.through], to_end[turn.from]);
      to_start[turn.to] = std::min(to_start[turn.to], to_end[turn.through]);
    }
  }
  return to_end;
}

/// Unbounded if a leg does not follow from the one before.
double cost_of_route(const Lanes& lanes, std::uint32_t first, const LaneRoute& route) {
  double cost = cost_of_leg(lanes, first, route.legs.front().lane);
  for (std::size_t i = 1; i < route.legs.size(); ++i) {
    double step = Box::unbounded;
    for (const Turn& turn : lanes.turns()) {
      for (const auto& [from, to] : {std::pair(turn.from, turn.through), std::pair(turn.through, turn.to)}) {
        if (from == route.legs[i - 1].lane) step = std::min(step, cost_of_leg(lanes, to, route.legs[i].lane));
      }
    }
    cost += step;
  }
  return cost;
}

TEST_F(LaneQueries, TheNearestLaneIsTheNearestOfAll) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    sdk::Random random(seed);
    sketch = random_sketch(seed, 10);
    for (Vec3d& point : sketch.data.points) point.y = 0.1 * point.x;
    const LaneMap map(lanes());
    for (int i = 0; i < 40; ++i) {
      const Vec3d point{random.uniform(-50, 300), random.uniform(-20, 40), random.uniform(-50, 300)};
      const Vec3d heading = i % 2 == 0 ? Vec3d() : Vec3d{random.uniform(-1, 1), 0, random.uniform(-1, 1)};
      const LanePoint found = map.nearest(point, heading).value();
      ASSERT_NEAR(found.distance, nearest_of_all(map.lanes(), point, heading), 1e-7);
      EXPECT_NEAR(length(found.position - point), found.distance, 1e-9);
      EXPECT_LT(length(walk(map.lanes().line(map.lanes().lanes()[found.lane]), found.along) - found.position), 1e-9);
      EXPECT_GE(dot(found.direction, heading), 0);
    }
  }
}

TEST_F(LaneQueries, ARouteIsTheShortestOfAllAndCanBeFollowed) {
  std::array<int, 2> outcomes{};
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    sdk::Random random(seed);
    sketch = random_sketch(seed, 8);
    const Lanes laid = lanes({{"join_touching", seed % 4 < 2}});
    const LaneMap map(laid);
    const auto first = static_cast<std::uint32_t>(random.below(laid.lanes().size()));
    const std::vector<double> costs = costs_from(laid, first);
    for (int i = 0; i < 20; ++i) {
      const auto last = static_cast<std::uint32_t>(random.below(costs.size()));
      const auto route = map.route({first, 0}, {last, Box::unbounded});
      ++outcomes[route ? 1 : 0];
      ASSERT_EQ(route.has_value(), costs[last] < Box::unbounded);
      if (!route) continue;
      EXPECT_NEAR(cost_of_route(laid, first, *route), costs[last], 1e-6);
      EXPECT_NEAR(route->length, length_of(route->points), 1e-6);
      EXPECT_LT(length(route->points.front() - laid.line(laid.lanes()[first]).front()), 1e-5);
      EXPECT_LT(length(route->points.back() - laid.line(laid.lanes()[last]).back()), 1e-5);
      EXPECT_LT(sharpest_corner(route->points), 20);
    }
  }
  EXPECT_GT(outcomes[0], 5);
  EXPECT_GT(outcomes[1], 100);
}

TEST_F(LaneQueries, HeightTellsABridgeFromTheRoadUnderIt) {
  sketch.road({{-100, 0}, {100, 0}}).road({{0, -100}, {0, 100}}, 7, {1, 1}, 8);
  const LaneMap map(lanes());
  EXPECT_LT(length(map.nearest({1.5, 1, 1})->position - Vec3d{1.5, 0, 1.75}), 1e-9);
  EXPECT_LT(length(map.nearest({1.5, 7, 1})->position - Vec3d{1.75, 8, 1}), 1e-9);
  EXPECT_NEAR(map.nearest({1.5, no_height, 1})->distance, 0.25, 1e-9);
}

TEST_F(LaneQueries, APlaceBehindIsReachedByTurningRoundTwice) {
  sketch.road({{0, 0}, {100, 0}});
  const LaneMap map(lanes());
  const LanePoint west = *map.nearest({30, 0, 2});
  const LanePoint east = *map.nearest({70, 0, 2});
  EXPECT_NEAR(map.route(west, east)->length, 40, 1e-9);
  EXPECT_EQ(map.route(west, west)->length, 0);
  // Lanes stop 3.5 m short of each end, and half circles of radius 1.75 m join them.
  EXPECT_NEAR(map.route(east, west)->length, 2 * 93 + 2 * 3.1416 * 1.75 - 40, 0.1);
  EXPECT_EQ(map.route(east, west)->legs.size(), 5U);
}

TEST_F(LaneQueries, ARouteChangesLaneWhereThereIsRoom) {
  sketch.road({{0, 0}, {200, 0}}, 7, {2, 0});
  const LaneMap map(lanes());
  const LanePoint start = *map.nearest({50, 0, 2});
  const LaneRoute route = map.route(start, *map.nearest({150, 0, -2})).value();
  EXPECT_LT(length(route.points.front() - Vec3d{50, 0, 1.75}), 1e-9);
  EXPECT_LT(distance_to_line(route.points, {50 + 17.5, 0, 0}), 1e-6);
  EXPECT_LT(distance_to_line(route.points, {50 + 35, 0, -1.75}), 1e-6);
  EXPECT_LT(sharpest_corner(route.points), 2);
  EXPECT_FALSE(map.route(start, *map.nearest({55, 0, -2})));
}

TEST_F(LaneQueries, BadQuestionsGetAnErrorOrNothing) {
  EXPECT_THROW(LaneMap(sketch.seal(host)), Failure);
  EXPECT_FALSE(LaneMap(lanes()).nearest({}));
  sketch.road({{0, 0}, {100, 0}}, 4, {1, 0});
  const LaneMap map(*make_world(host, {.layers = {sketch.seal(host), *generate(sketch.seal(host))}}));
  EXPECT_TRUE(map.nearest({}));
  EXPECT_FALSE(map.nearest({}, {-1, 0, 0}));
  EXPECT_FALSE(map.nearest({no_height, 0, 0}));
  EXPECT_THROW((void)map.route({1, 0}, {0, 0}), Failure);
  EXPECT_THROW((void)map.route({0, 0}, {0, no_height}), Failure);
}

}  // namespace
}  // namespace wayside::testing
