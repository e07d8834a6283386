// What the generator and the session promise, case by case.
#include <wayside/texture.hpp>

#include "ground.hpp"

namespace wayside::testing {
namespace {

class TubeSession : public TubeTest {
 protected:
  /// A wall of no-data down column 20, open in the last row if `gap`.
  static Ground walled(bool gap) {
    Ground ground{{41, 41, 10, 10}};
    for (std::uint32_t row = 0; row < (gap ? 40U : 41U); ++row) {
      ground.heights[ground.index({20, row})] = Heightfield::no_data;
    }
    return ground;
  }

  const Ground level{{41, 41, 10, 10}};
};

TEST_F(TubeSession, GoalInAnotherNetworkIsKnownWithNoSearch) {
  Session session = open(walled(false));
  const Tube tube = ask(session, {{0, 0}, {40, 0}});
  EXPECT_EQ(tube.state(), TubeState::no_route);
  EXPECT_EQ(tube.work(), 0U);
  EXPECT_FALSE(tube.object());
}

TEST_F(TubeSession, UnfinishedSearchGoesOnAndRepeatsNothing) {
  Session whole = open(walled(true));
  const Tube expected = ask(whole, {{0, 0}, {40, 0}});
  ASSERT_GT(expected.work(), 500U);

  Session session = open(walled(true), {{"budget", 100}});
  for (std::uint64_t left = expected.work(); left > 100; left -= 100) {
    ASSERT_EQ(ask(session, {{0, 0}, {40, 0}}).state(), TubeState::searching);
  }
  EXPECT_EQ(ask(session, {{0, 0}, {40, 0}}).length(), expected.length());
  EXPECT_EQ(ask(session, {{0, 0}, {10, 10}}).work(), 0U) << "it has been passed already";
}

TEST_F(TubeSession, LandmarksSaveWork) {
  Session plain = open(walled(true));
  Session prepared = open(walled(true), {{"landmarks", 8}});
  EXPECT_LT(2 * ask(prepared, {{18, 0}, {22, 0}}).work(), ask(plain, {{18, 0}, {22, 0}}).work());
}

TEST_F(TubeSession, LevelGroundIsCrossedWithoutTryingEveryEqualRoute) {
  Session session = open(level);
  EXPECT_LT(ask(session, {{0, 0}, {40, 20}}).work(), 60U);
}

TEST_F(TubeSession, EditElsewhereKeepsTheSearchAndTakesLittleWork) {
  Session session = open(level);
  ASSERT_GT(ask(session, {{0, 0}, {10, 0}}).work(), 0U);
  const auto facts = Parameters::from(*session.query({{"buildings", Numbers{{300, 300, 10, 10, 0}}}, {"place", 1}}));
  EXPECT_FALSE(facts.boolean("pending", true));
  EXPECT_LT(facts.integer("work", 1000), 50);
  EXPECT_EQ(ask(session, {{0, 0}, {10, 0}}).work(), 0U);
}

TEST_F(TubeSession, PlacedTubeBarsTheWayUntilItIsRemoved) {
  Session session = open(level, {{"width", 1}});
  ASSERT_TRUE(ask(session, {.start = {0, 0}, .goal = {40, 40}, .mesh = false, .place = 7}).found());
  EXPECT_EQ(ask(session, {{11, 9}, {9, 11}}).state(), TubeState::no_route);
  ASSERT_TRUE(session.query({{"remove", 7}}));
  EXPECT_NEAR(ask(session, {{11, 9}, {9, 11}}).length(), std::hypot(20, 20), 1e-9);
}

TEST_F(TubeSession, TubeLeavesAndEntersAirlocksStraightAtAnyFacing) {
  for (int i = 0; i < 24; ++i) {
    SCOPED_TRACE(i);
    const double facing = i * pi / 12;
    const Vec2d way{std::sin(facing), -std::cos(facing)};
    const Vec2d hut = level.place({12, 20}) - way * 15.0;
    const Numbers building{{hut.x, hut.y, 40, 30, facing}};
    Session session =
        open(level, {{"width", 5}, {"buildings", building}, {"lead", 20}, {"airlocks", Numbers{{12, 20, facing}}}});
    const Tube tube = ask(session, {.start = {12, 20}, .goal = {32, 20}, .goal_facing = 0.3});
    ASSERT_TRUE(tube.found());
    const auto line = tube.center_line();
    const Vec2d out = plan(line[1] - line[0]);
    const Vec2d in = plan(line[line.size() - 2] - line.back());
    EXPECT_NEAR(dot(unit(out), way), 1, 1e-9);
    EXPECT_NEAR(dot(unit(in), Vec2d{std::sin(0.3), -std::cos(0.3)}), 1, 1e-9);
    EXPECT_GE(std::min(length(out), length(in)), 20);
    EXPECT_TRUE(tube.crossings().empty());
    const Outline walls = Outline::building(building.values, 0);
    for (std::size_t k = 2; k < line.size(); ++k) EXPECT_GT(walls.distance(plan(line[k - 1]), plan(line[k])), 2.5);
  }
}

TEST_F(TubeSession, AirlocksThatFaceEachOtherCloselyAreJoinedDirectly) {
  Session session = open(level, {{"buildings", Numbers{{90, 100, 20, 20, 0, 130, 100, 20, 20, 0}, 5}}, {"lead", 30}});
  const Tube tube = ask(session, {{10, 10}, {12, 10}, pi / 2, -pi / 2});
  EXPECT_EQ(tube.length(), 20);
  EXPECT_EQ(tube.center_line().size(), 2U);
}

TEST_F(TubeSession, AirlockThatFacesAWallHasNoRoute) {
  Session session = open(walled(true));
  EXPECT_EQ(ask(session, {{19, 5}, {5, 5}, pi / 2}).state(), TubeState::no_route);
  EXPECT_EQ(ask(session, {{5, 0}, {5, 5}, 0}).state(), TubeState::no_route);
}

TEST_F(TubeSession, GeneratorRoutesEachLinkByItselfUnlessToldToAvoidTubes) {
  const Numbers links{{0, 20, 40, 20, 20, 0, 20, 40}, 4};
  const World world = *generate(level, {{"links", links}});
  EXPECT_TRUE(world.layer<Heightfield>());
  EXPECT_EQ(world.layer<Tubes>()->tubes()[1].length(), 400);
  EXPECT_EQ(world.layer<Tubes>()->placements().tag(1), 1U);
  EXPECT_FALSE(generate(level, {{"links", links}, {"avoid_tubes", true}})->layer<Tubes>()->tubes()[1].found());
  EXPECT_TRUE(generate(level, {{"links", links}, {"mesh", false}})->layer<Tubes>()->placements().empty());
}

TEST_F(TubeSession, JsonListsEachLink) {
  const World world = *generate(walled(false), {{"links", Numbers{{0, 0, 2, 0, 0, 0, 40, 0}, 4}}, {"mesh", false}});
  const std::string text(host.encode({.source = "tubes.json", .input = world})->chars());
  EXPECT_PRED_FORMAT2(::testing::IsSubstring,
                      R"("found":true,"partial":false,"length":20.0,"cells":[[0,0],[1,0],[2,0]])", text);
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, R"("found":false)", text);
}

TEST_F(TubeSession, PictureHasAColourForEachNetwork) {
  const Texture picture = *host.generate<Texture>({.kind = "tube-networks", .parameters = on(walled(false))});
  const auto pixels = picture.pixels<std::uint8_t>();
  EXPECT_EQ(pixels[0], pixels[level.index({19, 40})]);
  EXPECT_NE(pixels[0], pixels[21]);
  EXPECT_EQ(pixels[20], (Pixel8{0, 0, 0, 255}));
}

TEST_F(TubeSession, GeneratorNamesWhatIsWrong) {
  EXPECT_SAYS(generate(level, {{"links", Numbers{{0, 0, 1, 1, 0, 0, 41, 3}, 4}}}),
              "the goal of link 2, [0, 0, 41, 3], is off the map, whose cells are [0, 0] to [40, 40]");
  EXPECT_SAYS(generate(walled(false), {{"links", Numbers{{20, 0, 1, 1}}}}),
              "start of link 1, [20, 0, 1, 1], is on no-data");
  EXPECT_SAYS(generate(level, {{"links", Numbers{{0.5, 0, 1, 1}}}}), "is not a cell");
  EXPECT_SAYS(generate(level, {{"airlocks", Numbers{{-1, 0, 0}}}}), "airlock 1, [-1, 0, 0], is off the map");
  EXPECT_SAYS(generate(level, {{"profile", Numbers{{0, 0, 1, 1, 1, 0, 0, 1}, 2}}}), "crosses itself");
  EXPECT_SAYS(generate(level, {{"profile", Numbers{{0, 0, 1, 1, 2, 2}, 2}}}), "encloses no area");
  EXPECT_SAYS(generate(level, {{"width", 1000}}), "over 64 cells");
  EXPECT_SAYS(generate(level, {{"path", Numbers{{10, 5, 50, 90, 5, 50, 90, 5, 90, 50, 5, 90, 50, 5, 10}, 3}}}),
              "warning: the path passes through itself at [50, 5, 50]");
}

TEST_F(TubeSession, LinkThatCannotBeBuiltSaysWhyAndWhere) {
  const Numbers across{{5, 5, 35, 5}};
  EXPECT_SAYS(
      generate(walled(false), {{"links", across}}),
      "warning: link 1, [5, 5, 35, 5], cannot be built past [190, 0, 50] (cell [19, 5]): the way on to the goal "
      "is blocked by no-data");
  EXPECT_SAYS(generate(walled(false), {{"links", across}, {"partial", true}}), "stops short at [190, 0, 50]");
  EXPECT_SAYS(generate(level, {{"links", across}, {"buildings", Numbers{{0, 0, 1, 1, 0, 300, 200, 2, 900, 0}, 5}}}),
              "(cell [29, 5]): the way on to the goal is blocked by building 2 of 'buildings'");
  EXPECT_SAYS(generate(level, {{"links", Numbers{{20, 0, 20, 40, 5, 5, 35, 5}, 4}}, {"avoid_tubes", true}}),
              "link 2, [5, 5, 35, 5], cannot be built past [190, 0, 50] (cell [19, 5]): the way on to the goal is "
              "blocked by the tube of link 1");
  EXPECT_SAYS(generate(level, {{"links", Numbers{{5, 0, 9, 9}}}, {"airlocks", Numbers{{5, 0, 0}}}}),
              "(cell [5, 0]): the way out of the start's airlock is blocked by the edge of the map");

  Ground ground = level;
  ground.heights[ground.index({36, 5})] = 4;
  const Outcome<World> world = generate(ground, {{"links", across}, {"airlocks", Numbers{{35, 5, pi / 2}}}});
  EXPECT_SAYS(world,
              "(cell [35, 5]): the way out of the goal's airlock is blocked by ground with a grade of 0.4, "
              "where 'max_grade' is 0.25");
  const std::string text(host.encode({.source = "tubes.json", .input = *world})->chars());
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, R"("problems":[{"position":[350.0,0.0,50.0],"message":"the way out)",
                      text);
  EXPECT_EQ(messages(generate(ground, {{"links", across}})), "");
}

TEST_F(TubeSession, PictureLeavesTheNetworkOfAStartClear) {
  const Texture picture(*open(walled(false)).query({{"networks", true}, {"start", Numbers{{30, 3}}}}));
  EXPECT_EQ(picture.pixels<std::uint8_t>()[0][3], 255);
  EXPECT_EQ(picture.pixels<std::uint8_t>()[21][3], 0);
}

TEST_F(TubeSession, LandmarksAndBuildingsCountAgainstTheSampleLimit) {
  host.configure({.limits = {.samples = 2000}});
  EXPECT_TRUE(generate(level, {{"landmarks", 1}}));
  EXPECT_SAYS(generate(level, {{"landmarks", 2}}), "3362 distances from landmarks are over the limit");
  EXPECT_SAYS(generate(level, {{"buildings", Numbers{{0, 0, 1e9, 1e9, 0, 0, 0, 1e9, 1e9, 1}, 5}}}),
              "3362 samples under buildings");
}

TEST_F(TubeSession, BadQueryIsRefusedAndChangesNothing) {
  Session session = open(level);
  const Numbers wall{{200, 200, 1, 1000, 0}};
  const Heightfield askew = *make_heightfield(host, {1, 1, 10, 10, 5, 0}, std::array{9.0F});
  EXPECT_SAYS(session.query({{"gaol", Numbers{{1, 1}}}}), "'goal'");
  EXPECT_SAYS(session.query({{"start", Numbers{{1, 1}}}}), "'goal' is missing");
  EXPECT_SAYS(session.query({{"start", 3}}), "'start' must be [column, row]");
  EXPECT_SAYS(session.query(TubeQuery{{0, 0}, {0, 99}}.parameters()), "link from [0, 0] to [0, 99] is off the map");
  EXPECT_SAYS(session.query(TubeQuery().parameters().set("remove", 1)), "does not go with");
  EXPECT_SAYS(session.query({{"path", Numbers{{0, 0, 1e6}}}}), "point 1 of 'path'");
  EXPECT_SAYS(session.query({{"buildings", wall}}), "'place'");
  EXPECT_SAYS(session.query({{"buildings", wall}, {"place", 1}, {"remove", 2}}), "not there: 2");
  EXPECT_SAYS(session.query({{"buildings", wall}, {"place", 1}, {"patch", askew}}), "must fall on");
  EXPECT_EQ(ask(session, {{0, 0}, {40, 0}}).length(), 400);
}

TEST_F(TubeSession, TerrainOfOneRowOrOneSampleWorks) {
  Session strip = open(Ground{{1, 5, 10, 10}});
  EXPECT_EQ(ask(strip, {{0, 0}, {0, 4}}).center_line().size(), 2U);
  Session dot = open(Ground{{1, 1, 10, 10}}, {{"landmarks", 2}});
  EXPECT_EQ(ask(dot, {}).cells().size(), 1U);
}

TEST_F(TubeSession, PreparingLandmarksCanBeCancelledWithinOnePass) {
  // One landmark takes two passes over 400,000 cells, which are each half of the progress.
  const Request request{.kind = "tube", .parameters = on(Ground{{800, 500, 10, 10}}, {{"landmarks", 1}})};
  std::vector<double> reported{0};
  const auto note = [&](double fraction, std::string_view /*stage*/) { reported.push_back(fraction); };
  ASSERT_TRUE(host.open_session(request, {.progress = note}));
  reported.push_back(1);
  for (std::size_t i = 1; i < reported.size(); ++i) {
    EXPECT_GE(reported[i], reported[i - 1]);
    EXPECT_LT((reported[i] - reported[i - 1]) * 2 * 400'000, 100'000) << "cells between two chances to cancel";
  }

  const std::stop_source stop;
  int calls = 0;
  const auto cancel = [&](double /*fraction*/, std::string_view /*stage*/) {
    if (++calls == 2) stop.request_stop();
  };
  EXPECT_EQ(host.open_session(request, {.cancel = stop.get_token(), .progress = cancel}).status(), Status::cancelled);
  EXPECT_EQ(calls, 2);
}

TEST_F(TubeSession, TubeWhoseCellsJumpCannotBeSealed) {
  EXPECT_TRUE(make_tube(host, {TubeState::found, {{0, 0}, {1, 1}}}));
  EXPECT_EQ(make_tube(host, {TubeState::found, {{0, 0}, {2, 1}}}).status(), Status::invalid);
  EXPECT_EQ(make_tube(host, {TubeState::no_route, {{0, 0}}}).status(), Status::invalid);
}

}  // namespace
}  // namespace wayside::testing
