// Where lanes and turns lie on roads that are simple enough to work out by hand. North is -z.
#include <wayside/plugin.hpp>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;
using LaneLayout = LanesTest;

std::vector<Lane> on_ways(const Lanes& lanes) {
  std::vector<Lane> found(lanes.lanes().begin(), lanes.lanes().end());
  std::erase_if(found, [](const Lane& lane) { return lane.way == Lane::none; });
  return found;
}

/// Of roads that run along x.
std::vector<double> offsets(const Lanes& lanes) {
  std::vector<double> found;
  for (const Lane& lane : on_ways(lanes)) found.push_back(lanes.line(lane).front().z);
  return found;
}

/// The turns from the forward lanes of way 0, as the rank that each leaves and its kind.
std::vector<std::pair<std::uint32_t, TurnKind>> turns_from_first_way(const Lanes& lanes) {
  std::vector<std::pair<std::uint32_t, TurnKind>> found;
  for (const Turn& turn : lanes.turns()) {
    const Lane& from = lanes.lanes()[turn.from];
    if (from.way == 0 && from.backward == 0) found.emplace_back(from.rank, turn.kind);
  }
  return found;
}

void draw_crossroads(Sketch& sketch, double width, LaneCounts of_first) {
  sketch.road({{-100, 0}, {0, 0}}, width, of_first);
  for (const Vec2d end : {Vec2d{100, 0}, Vec2d{0, 100}, Vec2d{0, -100}}) sketch.road({{0, 0}, end});
}

TEST_F(LaneLayout, TrafficKeepsToTheSideThatIsAskedFor) {
  sketch.road({{0, 0}, {100, 0}});
  for (const auto& [side, south] : {std::pair("right", 1.75), std::pair("left", -1.75)}) {
    const Lanes laid = lanes({{"traffic", side}});
    EXPECT_EQ(laid.left_hand(), south < 0);
    EXPECT_THAT(offsets(laid), ElementsAre(south, -south));
    const auto eastbound = laid.line(laid.lanes()[0]);
    const auto westbound = laid.line(laid.lanes()[1]);
    EXPECT_LT(eastbound.front().x, eastbound.back().x);
    EXPECT_GT(westbound.front().x, westbound.back().x);
    EXPECT_EQ(laid.lanes()[1].backward, 1U);
    EXPECT_EQ(laid.widths()[0], 3.5);
  }
}

TEST_F(LaneLayout, CountsShareOutTheWidthFromTheKerbs) {
  sketch.road({{0, 0}, {100, 0}}, 9, {2, 1}).road({{0, 50}, {100, 50}}, 8, {0, 2}).road({{0, 90}, {99, 90}}, 7, {0, 0});
  EXPECT_THAT(offsets(lanes()), ElementsAre(3, 0, -3, 48, 52));
}

TEST_F(LaneLayout, WithoutCountsARoadGetsAsManyLanesAsFit) {
  sketch.road({{0, 0}, {100, 0}}, 14).counts.clear();
  EXPECT_THAT(offsets(lanes()), ElementsAre(5.25, 1.75, -5.25, -1.75));
  EXPECT_THAT(offsets(lanes({{"lane_width", 20}})), ElementsAre(3.5, -3.5));
}

TEST_F(LaneLayout, AWayRunsOverItsEdgesWhicheverWayTheyPoint) {
  sketch.road({{40, 0}, {60, 0}}).road({{40, 0}, {0, 0}}).road({{60, 0}, {100, 0}});
  const Lanes laid = lanes();
  ASSERT_EQ(laid.ways().size(), 1U);
  const Way way = laid.ways()[0];
  EXPECT_THAT(std::vector(laid.edges(way).begin(), laid.edges(way).end()), ElementsAre(1, 0, 2, 2));
  EXPECT_EQ(laid.center_line(way)[1], (Vec3d{40, 0, 0}));
  EXPECT_EQ(laid.junctions()[way.end], (Vec3d{100, 0, 0}));
  EXPECT_EQ(sketch.data.nodes[laid.junction_nodes()[way.end]], (Vec3d{100, 0, 0}));
}

TEST_F(LaneLayout, ACrossroadsHasThreeTurnsFromEachArmAndDeadEndsTurnRound) {
  draw_crossroads(sketch, 7, {1, 1});
  const Lanes laid = lanes();
  EXPECT_EQ(laid.junctions().size(), 5U);
  EXPECT_EQ(laid.turns().size(), 4U * 3 + 4);
  EXPECT_TRUE(can_be_followed(laid));
  for (const Turn& turn : laid.turns()) {
    if (turn.from != 0) continue;
    EXPECT_EQ(laid.junctions()[laid.lanes()[turn.through].junction], Vec3d());
    const Vec3d end = laid.line(laid.lanes()[turn.to]).back();
    EXPECT_EQ(turn.kind, end.z > 50 ? TurnKind::right : end.z < -50 ? TurnKind::left : TurnKind::straight);
  }
}

TEST_F(LaneLayout, TurnsStayOnTheRoadAndBeginWherePavingSaysTheJunctionDoes) {
  draw_crossroads(sketch, 7, {1, 1});
  const Lanes tight = lanes();
  for (const Vec3d point : tight.array<Vec3d>("points")) EXPECT_LT(std::min(std::abs(point.x), std::abs(point.z)), 3);

  const std::array<std::array<double, 2>, 4> setbacks{{{0, 12}, {12, 0}, {12, 0}, {12, 0}}};
  const Content paved = *Builder(host, sketch.seal(host)).copy("edge_setbacks", setbacks).seal();
  const Lanes wide = lanes_of(*generate(paved, {{"camber", 0}}));
  EXPECT_EQ(wide.line(wide.lanes()[0]).back(), (Vec3d{-12, 0, 1.75}));
  const auto right = std::find_if(wide.turns().begin(), wide.turns().end(),
                                  [](const Turn& turn) { return turn.from == 0 && turn.kind == TurnKind::right; });
  ASSERT_NE(right, wide.turns().end());
  for (const Vec3d point : wide.line(wide.lanes()[right->through])) {
    EXPECT_NEAR(length(point - Vec3d{-12, 0, 12}), 12 - 1.75, 1e-9);
  }
}

TEST_F(LaneLayout, ATurnLeavesFromTheLaneOnItsSide) {
  using enum TurnKind;
  using From = std::pair<std::uint32_t, TurnKind>;
  draw_crossroads(sketch, 14, {2, 2});
  EXPECT_THAT(turns_from_first_way(lanes()),
              UnorderedElementsAre(From{0, right}, From{0, straight}, From{1, straight}, From{1, left}));
  EXPECT_THAT(turns_from_first_way(lanes({{"traffic", "left"}})),
              UnorderedElementsAre(From{0, left}, From{0, straight}, From{1, straight}, From{1, right}));
}

TEST_F(LaneLayout, JunctionsWithNoRoomBetweenThemBecomeOne) {
  sketch.road({{-100, 0}, {0, 0}}).road({{0, 0}, {4, 0}}).road({{4, 0}, {100, 0}});
  sketch.road({{0, 0}, {0, 100}}).road({{4, 0}, {4, -100}});
  const Lanes laid = lanes();
  EXPECT_EQ(laid.ways().size(), 4U);
  EXPECT_EQ(laid.turns().size(), 4U * 3 + 4);
  EXPECT_TRUE(can_be_followed(laid));
}

TEST_F(LaneLayout, ASmallRoundaboutIsDrivenOnlyOneWayRound) {
  const std::array<Vec2d, 4> arms{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec2d next = arms[(i + 1) % 4];
    sketch.road({arms[i] * 6.0, unit(arms[i] + next) * 6.0, next * 6.0}, 4, {1, 0})
        .road({arms[i] * 6.0, arms[i] * 90.0});
  }
  const Lanes laid = lanes();
  EXPECT_TRUE(can_be_followed(laid));
  const LaneMap map(laid);
  // From the south to the west is three quarters of the way round, by the east and the north.
  const auto route = map.route(*map.nearest({1.75, 0, 50}), *map.nearest({-50, 0, -1.75}));
  EXPECT_LT(distance_to_line(route.value().points, {0, 0, -6}), 2);
}

TEST_F(LaneLayout, RoadsThatShareNoNodeMeetOnlyIfAskedAndAtOneLevel) {
  sketch.road({{-100, 0}, {100, 0}}).road({{0, -100}, {0, 100}}).road({{50, -100}, {50, 100}}, 7, {1, 1}, 8);
  EXPECT_EQ(lanes().ways().size(), 3U);
  EXPECT_EQ(lanes({{"join_touching", true}}).ways().size(), 5U);
}

TEST_F(LaneLayout, HeightsFollowTheCentreLineWithItsCamberAndCrossfall) {
  sketch.road({{0, 0}, {50, 0}, {100, 0}});
  sketch.data.points[1].y = 4;
  const auto tilted = *Builder(host, sketch.seal(host)).copy("crossfall", std::array{0.1, 0.1, 0.1}).seal();
  const Lanes laid = lanes_of(*generate(tilted, {{"camber", 0.02}}));
  EXPECT_NEAR(laid.line(laid.lanes()[0])[1].y, 4 + 1.75 * (0.1 - 0.02), 1e-12);
  EXPECT_NEAR(laid.line(laid.lanes()[1])[1].y, 4 - 1.75 * (0.1 + 0.02), 1e-12);
}

TEST_F(LaneLayout, ByDefaultOnlyPavedRoadsHaveTheCamberOfPaving) {
  sketch.road({{100, 100}, {200, 100}});
  EXPECT_EQ(lanes().array<Vec3d>("points")[0].y, 0);
  const Content paved =
      *host.generate({.kind = "paving",
                      .parameters = {{"roads", sketch.seal(host)}, {"terrain", *host.generate({.kind = "terrain"})}}});
  const Lanes laid = lanes_of(*generate(paved));
  EXPECT_NEAR(laid.array<Vec3d>("points")[0].y, laid.center_line(laid.ways()[0])[0].y - 1.75 * 0.02, 1e-9);
}

TEST_F(LaneLayout, TurnsLieInThePlaneOfAJunctionOnASlope) {
  draw_crossroads(sketch, 7, {1, 1});
  for (Vec3d& point : sketch.data.points) point.y = 0.1 * point.x;
  const std::array crossfall{0.0, 0.0, 0.0, 0.0, -0.1, -0.1, 0.1, 0.1};
  const Lanes laid = lanes_of(*generate(*Builder(host, sketch.seal(host)).copy("crossfall", crossfall).seal()));
  for (const Vec3d point : laid.array<Vec3d>("points")) EXPECT_NEAR(point.y, 0.1 * point.x, 0.001);
}

TEST_F(LaneLayout, LanesLieInThePlaneOfASharpCornerOnASlope) {
  sketch.road({{-100, 0}, {0, 0}}).road({{0, 0}, {0, 100}});
  for (Vec3d& point : sketch.data.points) point.y = 0.1 * point.x;
  const std::array crossfall{0.0, 0.0, -0.1, -0.1};
  const Lanes laid = lanes_of(*generate(*Builder(host, sketch.seal(host)).copy("crossfall", crossfall).seal()));
  EXPECT_EQ(laid.ways().size(), 1U);
  for (const Vec3d point : laid.array<Vec3d>("points")) EXPECT_NEAR(point.y, 0.1 * point.x, 0.07);
}

TEST_F(LaneLayout, TheRestOfTheLayerIsKeptAndOldLanesAreReplaced) {
  const Roads plain = sketch.road({{0, 0}, {100, 0}}).seal(host);
  const Roads twice = *generate(*make_world(host, {.layers = {*generate(plain)}}), {{"traffic", "left"}});
  EXPECT_TRUE(lanes_of(twice).left_hand());
  EXPECT_EQ(digest(*Builder(host, twice).remove(Lanes::type_name).seal()), digest(plain));
}

/// Has traffic keep left, whatever is asked for.
class KeepLeft final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    Request changed = request;
    changed.parameters.set("traffic", "left");
    return host.generate_next(changed);
  }
};

TEST(LaneOverride, AnotherPluginTakesThePlaceOfTheGeneratorInRoads) {
  TestHost host({.linked_plugins = {{"format = 1\nid = 'keep-left'\nversion = '1'\n[[generator]]\nname = 'lanes'\n"
                                     "kind = 'roads'\npriority = 300\noverride = true",
                                     plugin_entry<KeepLeft>}}});
  const auto world = host.generate<World>({.kind = "roads", .parameters = {{"coverage", 0.05}, {"earthworks", false}}});
  ASSERT_EQ(messages(world), "");
  EXPECT_TRUE(lanes_of(*world->layer<Roads>()).left_hand());
}

TEST_F(LaneLayout, NoRoadsAndRoadsOfNoLengthGiveNoLanes) {
  EXPECT_TRUE(lanes({{"join_touching", true}}).lanes().empty());
  sketch.road({{5, 5}, {5, 5}}).road({{50, 5}, {50.5, 5}});
  EXPECT_TRUE(lanes({{"join_touching", true}}).lanes().empty());
}

TEST_F(LaneLayout, WhatCannotBeDoneIsRefusedWithItsCause) {
  EXPECT_THAT(messages(generate(*make_world(host))), HasSubstr("this world has no roads"));
  EXPECT_THAT(messages(generate(Sketch().road({{0, 0}, {1e300, 0}}).seal(host))),
              HasSubstr("edge 0 is more than a million kilometres"));
  draw_crossroads(sketch, 7, {1, 1});
  host.configure({.limits = {.vertices = 50}});
  EXPECT_THAT(messages(generate(sketch.seal(host))), HasSubstr("96 points of turns, estimated"));
  host.configure({.limits = {.vertices = 100}});
  EXPECT_THAT(messages(generate(sketch.seal(host))), HasSubstr("points of lanes are over the limit of 100"));
}

TEST_F(LaneLayout, VeryLongRoadsAreJoinedWhereTheyCross) {
  sketch.road({{-4e8, 0}, {4e8, 0}}).road({{0, -4e8}, {0, 4e8}});
  EXPECT_EQ(lanes({{"join_touching", true}}).ways().size(), 4U);
}

TEST_F(LaneLayout, TheHostRefusesLanesThatItsQueriesCouldNotTrust) {
  sketch.road({{0, 0}, {100, 0}});
  const Lanes good = lanes();
  const auto with = [&](std::string_view name, auto element) {
    const auto old = good.array<decltype(element)>(name);
    std::vector changed(old.begin(), old.end());
    changed.front() = element;
    const auto sealed = Builder(host, good).copy(name, changed).seal();
    return sealed ? "" : sealed.error().message;
  };
  EXPECT_THAT(with("turns", Turn{0, 2, 9}), HasSubstr("'turns' uses index 9"));
  EXPECT_THAT(with("turns", Turn{0, 1, 0}), HasSubstr("through one in a junction"));
  EXPECT_THAT(with("points", Vec3d{9, 9, 9}), HasSubstr("must meet"));
  EXPECT_THAT(with("ways", Way{0, 1, 1, 2}), HasSubstr("'ways' uses index 2"));
  EXPECT_THAT(with("lanes", Lane{.way = 0, .point_count = 3}), HasSubstr("as many points as its way"));
  EXPECT_THAT(with("lanes", Lane{.point_count = 2}), HasSubstr("either a way or a junction"));
  EXPECT_THAT(with("lane.width", 0.0), HasSubstr("above 0"));
}

}  // namespace
}  // namespace wayside::testing
