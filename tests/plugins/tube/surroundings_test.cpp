// What a tube minds besides the ground: the sea, roads, track, placed objects and earlier tubes.
#include <wayside/railway.hpp>
#include <wayside/roads.hpp>

#include "ground.hpp"

namespace wayside::testing {
namespace {

class TubeSurroundings : public TubeTest {
 protected:
  /// 8 m wide, from north to south along x = 200.
  Roads road_at(double height) {
    RoadsData data{.templates = {{"Street", 8}}, .nodes = {{200, height, -1e6}, {200, height, 1e6}}};
    data.add_edge(0, 1, 0, data.nodes);
    return *make_roads(host, data);
  }

  /// A box of half sizes, which stands on the ground at (200, 200).
  World world_with(Vec3f half, double yaw = 0) {
    const MeshData mesh{.positions = {{-half.x, 0, -half.z}, {half.x, 0, half.z}, {half.x, 2 * half.y, -half.z}},
                        .triangles = {{0, 1, 2}}};
    const Transform where = Transform::translation({200, 0, 200}) * Transform::rotation({0, 1, 0}, yaw);
    return *make_world(host, {.placements = {{*make_reference(host, *make_object(host, mesh), "hall.b3d"), where}}});
  }

  /// The least height of its underside between two values of x. It is 4 m high.
  static double lowest_between(const Tube& tube, double west, double east) {
    const auto line = tube.center_line();
    double least = unreachable;
    for (std::size_t i = 1; i < line.size(); ++i) {
      for (int part = 0; part <= 400; ++part) {
        const Vec3d at = line[i - 1] + (line[i] - line[i - 1]) * (part / 400.0);
        if (at.x >= west && at.x <= east) least = std::min(least, at.y - 2);
      }
    }
    return least;
  }

  const Ground level{{41, 41, 10, 10}};
  Parameters across{{"links", Numbers{{5, 20, 35, 20}}}, {"width", 4}};
};

TEST_F(TubeSurroundings, TubeGoesRoundABayAndSaysSoWhereTheSeaPartsItsEnds) {
  Ground coast = level;
  for (std::size_t i = 0; i < coast.heights.size(); ++i) {
    coast.heights[i] = coast.cell(i).column / 4 == 5 && coast.cell(i).row < 30 ? 0 : 1;
  }
  const Heightfield plain = *make_heightfield(host, coast.grid, coast.heights);
  EXPECT_LT(first_tube(generate(coast, across)).length(), 301) << "with no sea level it is a ditch";
  for (const double cost : {0, 40}) {
    Parameters parameters = on(coast, across).set("turn_cost", cost);
    parameters.set("terrain", *Builder(host, plain).value("sea_level", 0.0).seal());
    const Tube tube = first_tube(host.generate<World>({.kind = "tube", .parameters = parameters}));
    ASSERT_TRUE(tube.found());
    for (const Vec3d point : tube.center_line()) EXPECT_GT(plain.height_at(point.x, point.z).value(), 0);
    EXPECT_GT(tube.length(), 2 * std::hypot(140, 95));
  }
  EXPECT_SAYS(generate(coast, across.set("sea_level", 0).set("links", Numbers{{5, 20, 21, 5}})),
              "(cell [19, 5]): the way on to the goal is blocked by the sea");
}

TEST_F(TubeSurroundings, TubeClimbsOverRoadsAndTrackAndComesDownAgain) {
  RailwayData railway;
  railway.rails[0].push_back({.start = 0, .end = 400, .origin = {200, 0.5, 400}, .run = 400});
  for (const Content& way : {Content(road_at(0.5)), Content(*make_railway(host, railway))}) {
    for (const double cost : {0, 40}) {
      const auto world = generate(level, across.set("surroundings", way).set("turn_cost", cost).set("headroom", 6));
      ASSERT_EQ(messages(world), "");
      const Tube tube = first_tube(world);
      EXPECT_GE(lowest_between(tube, 196, 204), 6.5 - 1e-6);
      EXPECT_LE(steepest(tube), 0.25 + 1e-9);
      EXPECT_NEAR(tube.center_line().front().y, 2.4, 0.01);
      EXPECT_NEAR(tube.center_line().back().y, 2.4, 0.01);
    }
  }
}

TEST_F(TubeSurroundings, TubeStaysOnTheGroundUnderAHighBridgeAndOverATunnel) {
  for (const double height : {12, -12}) {
    for (const double cost : {0, 40}) {
      const auto world = generate(level, across.set("surroundings", road_at(height)).set("turn_cost", cost));
      EXPECT_EQ(messages(world), "");
      EXPECT_EQ(first_tube(world).center_line().size(), 2U);
    }
  }
}

TEST_F(TubeSurroundings, RoadTooNearToAnEndIsWarnedOfUnlessATraverseFindsRoomToClimb) {
  across.set("surroundings", road_at(0)).set("links", Numbers{{19, 20, 35, 20}}).set("width", 2);
  EXPECT_SAYS(generate(level, across), "(cell [20, 20]): it does not clear the road 'Street'");
  const auto longer = generate(level, across.set("turn_cost", 20));
  EXPECT_EQ(messages(longer), "");
  EXPECT_GT(first_tube(longer).length(), 165);

  const auto on_it = generate(level, across.set("links", Numbers{{20, 20, 35, 20}}));
  EXPECT_SAYS(on_it, "it does not clear the road 'Street'");
  EXPECT_TRUE(first_tube(on_it).found());
  EXPECT_SAYS(generate(level, across.erase("links").set("path", Numbers{{100, 2, 50, 300, 2, 50}, 3})),
              "the path has a fault at");
}

TEST_F(TubeSurroundings, PlacedObjectIsAnObstacleAsItIsTurnedUnlessItIsFlat) {
  EXPECT_SAYS(generate(level, across.set("surroundings", world_with({1, 3, 300}))),
              "(cell [19, 20]): the way on to the goal is blocked by the placed object 'hall.b3d'");
  EXPECT_NEAR(first_tube(generate(level, across.set("surroundings", world_with({1, 3, 100}, pi / 2)))).length(),
              280 + 2 * std::hypot(10, 10), 1e-9);
  EXPECT_EQ(first_tube(generate(level, across.set("surroundings", world_with({50, 0, 50})))).length(), 300);
}

TEST_F(TubeSurroundings, PlacedObjectGivesWayToItsListingAndToALinkThatEndsInIt) {
  across.set("surroundings", world_with({45, 3, 45}));
  const auto world = generate(level, across.set("links", Numbers{{20, 20, 35, 20, 5, 20, 35, 20}, 4}));
  EXPECT_EQ(first_tube(world).length(), 150);
  EXPECT_GT(world->layer<Tubes>()->tubes()[1].length(), 330) << "for other links it is still there";
  across.set("links", Numbers{{5, 20, 35, 20}}).set("buildings", Numbers{{200, 200, 2, 2, 0}});
  EXPECT_NEAR(first_tube(generate(level, across)).length(), 280 + 2 * std::hypot(10, 10), 1e-9);
}

TEST_F(TubeSurroundings, EarlierTubesAreAvoidedOnRequestAndTheirBuildingsAlways) {
  across.set("surroundings", *generate(level, {{"links", Numbers{{20, 0, 20, 40}}}, {"width", 20}}));
  EXPECT_TRUE(first_tube(generate(level, across)).found());
  EXPECT_SAYS(generate(level, across.set("avoid_tubes", true)),
              "(cell [18, 20]): the way on to the goal is blocked by an earlier tube");
  across.set("surroundings", *generate(level, {{"buildings", Numbers{{200, 200, 2, 900, 0}}}})).erase("avoid_tubes");
  EXPECT_SAYS(generate(level, across), "blocked by a building that an earlier step lists");
}

}  // namespace
}  // namespace wayside::testing
