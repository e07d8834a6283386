// The path of the rails, and where objects come to stand.
#include <wayside/object.hpp>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

using RouteTrack = RouteTest;

TEST_F(RouteTrack, TheFirstUsedBlockIsTheOriginAndSceneryRunsOnPastTheLast) {
  load("Structure.Rail(0) a.csv\n1010, Track.Pitch 0\n1100, Track.Pitch 0");
  EXPECT_TRUE(near(railway.rail(0).at(1000).position, {}));
  EXPECT_EQ(positions("a").front(), 1000);
  EXPECT_EQ(positions("a").back(), 1725);
}

TEST_F(RouteTrack, APositionJustShortOfABlockCountsAsWithinIt) {
  load("With Track, 49.99, .Section 0;4, .Fog 0;100, .Pitch 750");
  EXPECT_EQ(railway.start(), 50);
  EXPECT_EQ(railway.sections()[1].track_position, 49.99);
  EXPECT_EQ(railway.fog_at(50).strength, 1);
  EXPECT_TRUE(near(railway.rail(0).at(75).position, bve(0, 15, 20)));
}

TEST_F(RouteTrack, ACurveIsACircleAndObjectsFollowItsChords) {
  load_track("100, .Curve 200\n110, .FreeObj 0;0\n500, .Curve 0");
  for (const double along : {0.0, 7.0, 25.0, 314.0}) {
    const double angle = along / 200;
    const TrackPoint point = railway.rail(0).at(100 + along);
    EXPECT_TRUE(near(point.position, bve(200 - 200 * std::cos(angle), 0, 100 + 200 * std::sin(angle))));
    EXPECT_TRUE(near(point.forward, bve(std::sin(angle), 0, std::cos(angle))));
  }
  EXPECT_TRUE(near(placed("a").at(0).transform.origin, bve(10 * std::sin(0.0625), 0, 100 + 10 * std::cos(0.0625))));
}

TEST_F(RouteTrack, ATightCurveInTheLastBlockRunsStraight) {
  load_track("100, .Curve -299");
  EXPECT_TRUE(near(railway.rail(0).at(400).position, bve(0, 0, 400)));
  load_track("100, .Curve 300");
  EXPECT_TRUE(near(railway.rail(0).at(400).forward, bve(std::sin(1), 0, std::cos(1))));
}

TEST_F(RouteTrack, TheStartingDirectionTurnsTheWholeLine) {
  load_track("100, .FreeObj 0;0;5", "Options.StartingDirection -3;4");
  EXPECT_TRUE(near(railway.rail(0).at(100).position, bve(-60, 0, 80)));
  EXPECT_TRUE(near(placed("a").at(0).transform.origin, bve(-56, 0, 83)));
  load_track("", "Options.StartingDirection 0;0");
  EXPECT_TRUE(reported("line.csv:1: error", "not both 0"));
}

TEST_F(RouteTrack, TrackPositionMeasuresTheSlope) {
  load_track("10, .Pitch 750");
  EXPECT_TRUE(near(railway.rail(0).at(50).position, bve(0, 30, 40)));
}

TEST_F(RouteTrack, ATurnIsOneKink) {
  load_track("25, .Turn -0.75");
  EXPECT_TRUE(near(railway.rail(0).at(125).position, bve(-60, 0, 105)));
}

TEST_F(RouteTrack, CantLeansInwardAndTiltsNoObject) {
  load_track("100, .Curve -500; -100, .FreeObj 0;0\n200, .Curve 0; 50");
  EXPECT_DOUBLE_EQ(railway.rail(0).at(150).cant, -0.1);
  EXPECT_DOUBLE_EQ(railway.rail(0).at(87.5).cant, -0.05);
  EXPECT_DOUBLE_EQ(railway.rail(0).at(300).cant, 0);
  EXPECT_TRUE(near(placed("a").at(0).transform.y, {0, 1, 0}));

  load_track("100, .Curve -500; -100\n200, .Curve 0; 50", "Options.CantBehavior 1");
  EXPECT_DOUBLE_EQ(railway.rail(0).at(150).cant, 0.1);
  EXPECT_DOUBLE_EQ(railway.rail(0).at(300).cant, 0.05);
}

TEST_F(RouteTrack, ARailShiftsOverTheOneBlockBeforeItsCommand) {
  load_track("25, .RailStart 7;4;1\n100, .Rail 7;8\n150, .RailEnd 7;6\n200, .Rail 7", ".Rail(0) b.csv");
  const Rail rail = railway.rail(7);
  EXPECT_TRUE(near(rail.at(75).position, bve(4, 1, 75)));
  EXPECT_TRUE(near(rail.at(87.5).position, bve(6, 1, 87.5)));
  EXPECT_TRUE(near(rail.at(150).position, bve(6, 1, 150)));
  EXPECT_FALSE(rail.runs_at(175));
  EXPECT_TRUE(near(rail.at(200).position, bve(8, 1, 200)));
  int in_block = 0;
  for (const Placement& piece : placed("b")) {
    if (piece.track.position != 75 || piece.transform.origin.x == 0) continue;
    EXPECT_TRUE(near(-piece.transform.z, unit(bve(4, 0, 25))));
    ++in_block;
  }
  EXPECT_EQ(in_block, 1);
}

TEST_F(RouteTrack, TwoCommandsInOneBlockMakeARailJump) {
  for (const std::string jump : {".RailEnd 1;5, .RailStart 1;9", ".Rail 1;5, .Rail 1;9"}) {
    load_track(".Rail 1;4\n50, " + jump);
    EXPECT_EQ(problems, "");
    EXPECT_TRUE(near(railway.rail(1).at(37.5).position, bve(4.5, 0, 37.5)));
    EXPECT_TRUE(near(railway.rail(1).at(50).position, bve(9, 0, 50)));
  }
}

TEST_F(RouteTrack, MisusedRailCommandsAreErrors) {
  load_track(".Rail 0;4\n.RailEnd 2\n.Rail 1;4\n25, .RailStart 1;6\n.RailType 1;5");
  EXPECT_TRUE(reported("line.csv:2: error", "rail 0 always runs"));
  EXPECT_TRUE(reported("line.csv:3: error", "rail 2 does not run"));
  EXPECT_TRUE(reported("line.csv:5: error", "already runs"));
  EXPECT_TRUE(reported("line.csv:6: error", "Structure.Rail(5) is not declared"));
  EXPECT_TRUE(near(railway.rail(1).at(25).position, bve(6, 0, 25)));
}

using RouteScenery = RouteTest;

TEST_F(RouteScenery, AnObjectYawsThenPitchesThenRollsAboutItsOwnAxes) {
  load_track(".Rail 1;4\n10, .FreeObj 1;0;1;2;90;30;90");
  const Transform transform = placed("a").at(0).transform;
  EXPECT_TRUE(near(transform.origin, bve(5, 2, 10)));
  EXPECT_TRUE(near(-transform.z, bve(std::sqrt(0.75), 0.5, 0)));
  EXPECT_TRUE(near(transform.y, bve(0, 0, -1)));
  EXPECT_FALSE(transform.mirrors());
}

TEST_F(RouteScenery, TheGroundFollowsHeightsAndCycles) {
  load_track("25, .Ground 5\n60, .FreeObj -1;3;2;1\n100, .Height 4\n150, .Height 2, .Ground 0",
             ".Ground(0) a.csv, .Ground(1) b.csv, .Ground(2) c.csv, Cycle.Ground(5) 1;2");
  EXPECT_EQ(positions("b"), (Positions{50, 100}));
  EXPECT_EQ(positions("c"), (Positions{25, 75, 125}));
  EXPECT_TRUE(near(placed("c").at(0).transform.origin, bve(0, -1, 25)));
  EXPECT_TRUE(near(placed("c").at(2).transform.origin, bve(0, -3, 125)));
  EXPECT_EQ(placed("a").back().transform.origin.y, -2);
  EXPECT_TRUE(near(placed("d").at(0).transform.origin, bve(2, -1, 60)));
}

TEST_F(RouteScenery, GroundCycleZeroRunsFromTheStartWithoutACommand) {
  load_track("100, .Ground 2", ".Ground(0) a.csv, .Ground(1) b.csv, .Ground(2) c.csv, Cycle.Ground(0) 1;0");
  EXPECT_EQ(positions("b"), (Positions{0, 50}));
  EXPECT_EQ(positions("a"), (Positions{25, 75}));
}

TEST_F(RouteScenery, AFreeObjectNeedsItsIndexAndACrackBothItsSides) {
  load_track(".FreeObj 0\n.FreeObj 0;\n.Rail 1;-6, .Crack 0;1;0\n.Form 0;0;-1;0", ".CrackL(0) a.csv, .FormL(0) b.csv");
  EXPECT_EQ(positions("a"), Positions{});
  EXPECT_TRUE(reported("line.csv:2: error", "needs a rail and an object's index"));
  EXPECT_TRUE(reported("line.csv:3: error", "needs a rail and an object's index"));
  EXPECT_TRUE(reported("line.csv:4: error", "Structure.CrackR(0) is not declared"));
  EXPECT_EQ(positions("b"), Positions{0}) << "a bad roof leaves the platform";
}

TEST_F(RouteScenery, WithVisibilityTwoOrThreeOnlyDistanceDecides) {
  for (const std::string mode : {"2", "3"}) {
    load_track(".FreeObj 0;0", "Options.ObjectVisibility " + mode);
    EXPECT_EQ(problems, "");
    EXPECT_EQ(railway.disposal(), Disposal::distance);
  }
}

TEST_F(RouteScenery, AWeatherObjectStandsInEachBlockAtRailHeight) {
  load_track(".Height 3\n50, .Rain 20;1\n75, .Snow ;7\n100, .Snow 0;0", ".Weather(0) a.csv, .Weather(1) b.csv");
  EXPECT_EQ(positions("a").at(2), 100);
  EXPECT_EQ(positions("b"), (Positions{50, 75}));
  EXPECT_TRUE(near(placed("b").at(0).transform.origin, bve(0, 0, 50)));
  EXPECT_EQ(events(EventKind::snow).size(), 1U);
  EXPECT_TRUE(reported("line.csv:4: error", "Structure.Weather(7) is not declared"));
}

TEST_F(RouteScenery, ARailCycleStartsWhereItIsSet) {
  load_track("25, .RailType 0;4\n100, .RailType 0;0",
             ".Rail(0) a.csv, .Rail(1) b.csv, .Rail(2) c.csv, Cycle.Rail(4) 1;2");
  EXPECT_EQ(positions("b"), (Positions{25, 75}));
  EXPECT_EQ(positions("c"), Positions{50});
}

TEST_F(RouteScenery, WallsOutliveTheirRailAndDikesAreApart) {
  load_track(
      ".Rail 1;4, .Wall 1;0;0, .Dike 1;R;0\n25, .Wall 1;L;0, .DikeEnd 1\n50, .RailEnd 1\n100, .Rail 1\n"
      "125, .Wall 1;1;9\n150, .WallEnd 1",
      ".WallL(0) a.csv, .WallR(0) b.csv, .DikeR(0) c.csv");
  EXPECT_EQ(positions("a"), (Positions{0, 25, 100, 125}));
  EXPECT_EQ(positions("b"), Positions{0});
  EXPECT_EQ(positions("c"), Positions{0});
  EXPECT_TRUE(reported("line.csv:6: error", "Structure.WallR(9) is not declared"));
}

TEST_F(RouteScenery, PolesStandAtMultiplesOfTheirIntervalMirroredOrMoved) {
  load_track("25, .Pole 0;0;1;;1\n125, .Pole 0;1;2;75\n250, .Pole 0;3;0;;0\n325, .PoleEnd 0",
             ".Pole(0;1) a.csv, .Pole(1;1) b.csv");
  EXPECT_EQ(positions("a"), (Positions{50, 100}));
  EXPECT_TRUE(near(placed("a").at(0).transform.x, {-1, 0, 0}));
  EXPECT_EQ(positions("b"), (Positions{150, 225}));
  EXPECT_TRUE(near(placed("b").at(0).transform.origin, bve(-7.6, 0, 150)));
  ASSERT_EQ(positions(""), Positions{300});
  EXPECT_EQ(placed("").at(0).role, Role::stock);
  EXPECT_GT(Object(placed("").at(0).reference.wrapped()).mesh().bounds().max.x, 3 * 3.8);
}

TEST_F(RouteScenery, APlatformBesideOneRailIsNotStretched) {
  load_track(".Form 0;L;1;0\n25, .Form 0;0;0;0\n50, .Form 0;R;0;0",
             ".FormL(0) a.csv, .FormCL(0) b.csv, .RoofL(1) c.csv, .RoofCL(1) d.csv");
  EXPECT_EQ(positions("a"), (Positions{0, 25}));
  for (const char* name : {"b", "c", "d"}) EXPECT_EQ(positions(name), Positions{0}) << name;
  EXPECT_FALSE(placed("b").at(0).reference.wrapped());
  EXPECT_TRUE(reported("line.csv:4: error", "Structure.FormR(0) is not declared"));
}

TEST_F(RouteScenery, AnIslandPlatformIsStretchedOnceForEachShape) {
  host.write(
      "/Railway/Object/deck.csv",
      "CreateMeshBuilder\nAddVertex,0,1,0\nAddVertex,0,1,25\nAddVertex,2,1,25\nAddVertex,3,1,0\nAddFace,0,1,2,3\n"
      "CreateMeshBuilder\nAddVertex,0,0,0\nAddVertex,0,0,25\nAddVertex,4,0,25\nAddVertex,5,0,0\nAddFace,0,1,2,3");
  load_track(".Rail 1;10, .Form 0;1;0;0\n25, .Form 0;1;0;0\n50, .Form 0;1;0;0\n75, .Rail 1;12",
             ".FormL(0) a.csv, .FormR(0) b.csv, .FormCR(0) deck.csv");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(placed("a").at(0).transform.origin.x, 10);
  EXPECT_EQ(placed("b").at(0).transform.origin.x, 0);
  const std::vector<Placement> decks = placed("deck");
  ASSERT_EQ(decks.size(), 3U);
  EXPECT_EQ(decks[0].reference, decks[1].reference);
  const Mesh mesh = Object(decks[2].reference.wrapped()).mesh();
  std::vector<float> across;
  for (const Vec3f& point : mesh.positions()) across.push_back(point.x);
  EXPECT_EQ(across, (std::vector<float>{10 - 3, 12 - 2, 2, 3, 10 - 5, 12 - 4, 4, 5}));
}

TEST_F(RouteScenery, ACrackTakesTheObjectForTheSideOfItsSecondRail) {
  host.write("/Railway/Object/moving.animated", "");
  load_track(".Rail 1;-6, .Crack 0;1;0\n25, .Crack 1;0;0\n50, .Crack 0;2;0",
             ".CrackL(0) a.csv, .CrackR(0) b.csv, .CrackL(1) moving.animated");
  ASSERT_EQ(positions("a"), Positions{0});
  ASSERT_EQ(positions("b"), Positions{25});
  EXPECT_EQ(Object(placed("a")[0].reference.wrapped()).mesh().positions()[0].x, -6 - 1);
  EXPECT_EQ(placed("b")[0].transform.origin.x, -6);
  EXPECT_TRUE(reported("line.csv:1: error", "cannot be stretched"));
  EXPECT_TRUE(reported("line.csv:4: warning", "rail 2 does not run"));
}

TEST_F(RouteScenery, LegacyRangesAreOneBlockAndLoadNoObject) {
  host.write("/Railway/Object/b.csv", "CreateMeshBuilder\nNonsense");
  load_track("110, .FreeObj 0;1");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(railway.disposal(), Disposal::legacy);
  EXPECT_EQ(placed("b").at(0).track, (TrackRange{110, 100, 125}));
}

TEST_F(RouteScenery, AccurateRangesCoverTheTurnedObject) {
  host.write("/Railway/Object/b.csv", std::string(plate) + "Scale,1,1,120");
  host.write("/Railway/Object/group.animated", "[Include]\nb.csv\nPosition = 0, 0, 100");
  load_track("310, .FreeObj 0;0, .FreeObj 0;1, .FreeObj 0;1;0;0;180, .FreeObj 0;1;0;0;90, .FreeObj 0;4",
             ".FreeObj(4) group.animated, Options.ObjectVisibility 1");
  EXPECT_EQ(railway.disposal(), Disposal::accurate);
  const Placements all = world.placements();
  ASSERT_EQ(all.size(), 5U);
  EXPECT_EQ(all.track(0), (TrackRange{310, 275, 350}));
  EXPECT_EQ(all.track(1), (TrackRange{310, 275, 450}));
  EXPECT_EQ(all.track(2), (TrackRange{310, 175, 350}));
  EXPECT_EQ(all.track(3), (TrackRange{310, 275, 350}));
  EXPECT_EQ(all.track(4), (TrackRange{310, 275, 550}));
}

TEST(RouteSample, LoadsWithNoProblems) {
  TestHost host({.files = native_file_system()});
  const auto world = host.load<World>("sdk/samples/railway/Route/valley.csv");
  EXPECT_EQ(messages(world), "");
  EXPECT_EQ(world->title(), "Alder Valley line");
}

}  // namespace
}  // namespace wayside::testing
