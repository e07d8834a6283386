// What holds for every seed.
#include <wayside/scene.hpp>
#include <wayside/sdk/random.hpp>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

using LaneProperty = LanesTest;

/// Each lane is between the kerbs of the edge that it names.
void expect_on_the_road(const Roads& roads) {
  const double reach = roads.templates().at(0).width / 2;
  const Lanes lanes = lanes_of(roads);
  for (const Lane& lane : lanes.lanes()) {
    const auto line = lanes.line(lane);
    if (lane.way == Lane::none) continue;
    const auto edges = lanes.edges(lanes.ways()[lane.way]);
    for (std::size_t i = 0; i < line.size(); i += 3) {
      const RoadEdge& edge = roads.edges()[edges[lane.backward == 0 ? i : line.size() - 1 - i]];
      ASSERT_LT(distance_to_line(roads.center_line(edge), line[i]), reach);
    }
  }
}

void expect_no_step(const Lanes& lanes, double steepest) {
  for (const Lane& lane : lanes.lanes()) {
    const auto line = lanes.line(lane);
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Vec3d step = line[i] - line[i - 1];
      ASSERT_LT(std::abs(step.y), steepest * std::hypot(step.x, step.z) + 0.01) << line[i].x << ", " << line[i].z;
    }
  }
}

/// Lanes and turns lie on the meshes that paving made.
void expect_on_the_surface(Host& host, const Roads& roads) {
  const Instances meshes = *host.traverse(roads);
  const Scene scene(meshes);
  const auto points = lanes_of(roads).array<Vec3d>("points");
  for (std::size_t i = 0; i < points.size(); i += points.size() / 150 + 1) {
    const auto hit = scene.cast_ray({points[i] + Vec3d{0, 1, 0}, {0, -1, 0}, 2}, meshes);
    ASSERT_TRUE(hit) << points[i].x << ", " << points[i].z;
    ASSERT_NEAR(hit->position.y, points[i].y, 0.1) << points[i].x << ", " << points[i].z;
  }
}

void expect_drivable(Host& host, const Roads& roads) {
  const Lanes lanes = lanes_of(roads);
  ASSERT_FALSE(lanes.lanes().empty());
  EXPECT_TRUE(can_be_followed(lanes));
  EXPECT_TRUE(has_no_loose_end(lanes));
  EXPECT_THAT(reachable_from(lanes, 0), ::testing::Each(true));
  expect_on_the_road(roads);
  expect_on_the_surface(host, roads);
  // The inside of a bend is steeper than the centre line's 0.12.
  expect_no_step(lanes, 0.25);
}

TEST_F(LaneProperty, AnyTangleOfLinesCanBeFollowed) {
  std::size_t turns = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    sketch = random_sketch(seed, 10);
    const Lanes laid = lanes({{"traffic", seed % 3 == 0 ? "left" : "right"}, {"join_touching", seed % 4 < 2}});
    ASSERT_TRUE(can_be_followed(laid));
    if (seed % 2 == 0) {
      ASSERT_TRUE(has_no_loose_end(laid));
    }
    turns += laid.turns().size();
  }
  EXPECT_GT(turns, 200U * 20);
}

TEST_F(LaneProperty, EveryLaneOfATileNetworkCanBeFollowedAndReached) {
  for (int seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    const World world = *host.generate<World>(
        {.kind = "roads",
         .parameters = {{"seed", seed}, {"earthworks", false}, {"traffic", seed % 2 == 0 ? "left" : "right"}}});
    EXPECT_EQ(lanes_of(*world.layer<Roads>()).left_hand(), seed % 2 == 0);
    expect_drivable(host, *world.layer<Roads>());
  }
}

TEST_F(LaneProperty, EveryLaneOfRoutedRoadsCanBeFollowedAndReached) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    sdk::Random random(seed);
    Numbers places{.columns = 2};
    for (int i = 0; i < 8; ++i) places.values.push_back(random.uniform(150, 1850));
    // The higher hills need hairpins, bridges and tunnels.
    const Content hills = *host.generate({.kind = "terrain", .parameters = {{"seed", seed}, {"relief", 100 * seed}}});
    const World world = *host.generate<World>(
        {.kind = "roads", .parameters = {{"terrain", hills}, {"connect", places}, {"coverage", 0}}});
    expect_drivable(host, *world.layer<Roads>());
  }
}

}  // namespace
}  // namespace wayside::testing
