// Curves, gradients, cant and other tracks.
#include <numbers>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

using MapTrack = MapTest;

double heading_of(const TrackPoint& point) { return std::atan2(point.forward.x, -point.forward.z); }

/// Where a line with this curvature is after some metres, by a million small steps.
template <class Curvature>
Vec3d stepped(double metres, Curvature curvature) {
  constexpr int steps = 1'000'000;
  const double step = metres / steps;
  double heading = 0;
  Vec3d point;
  for (int i = 0; i < steps; ++i) {
    const double turn = curvature((i + 0.5) * step) * step;
    point = point + bve(std::sin(heading + turn / 2), 0, std::cos(heading + turn / 2)) * step;
    heading += turn;
  }
  return point;
}

TEST_F(MapTrack, ACurveIsACircleAndDistanceIsMeasuredInPlan) {
  load_map("13; Curve.Begin(-200); Gradient.Begin(50); 413; Curve.End(); Gradient.End();");
  EXPECT_TRUE(near(own(213).position, bve(-200 * (1 - std::cos(1)), 10, 13 + 200 * std::sin(1)), 1e-5));
  EXPECT_NEAR(heading_of(own(500)), -2, 1e-6);
  EXPECT_NEAR(own(500).position.y, 20, 1e-9);
}

TEST_F(MapTrack, ATransitionIsAHalfSineUnlessTheMapSaysLinear) {
  const std::string curve = "10; Curve.BeginTransition(); 20; Curve.BeginTransition(); 100; Curve.Begin(250, 0.1);";
  const auto part = [](double distance) { return std::clamp((distance - 20) / 80, 0.0, 1.0); };
  load_map(curve);
  const auto sine = [&](double s) { return (1 - std::cos(std::numbers::pi * part(s))) / 2 / 250; };
  for (const double at : {62.0, 600.0}) EXPECT_TRUE(near(own(at).position, stepped(at, sine), 2e-3)) << at;
  EXPECT_NEAR(own(40).cant, 0.1 * (1 - std::sqrt(0.5)) / 2, 1e-6);

  load_map("Curve.SetFunction(1);" + curve);
  EXPECT_TRUE(near(own(600).position, stepped(600, [&](double s) { return part(s) / 250; }), 2e-3));
  EXPECT_NEAR(own(40).cant, 0.025, 1e-6);
}

TEST_F(MapTrack, ARampBetweenTwoCurvesDoesNotPassThroughStraight) {
  load_map("Curve.BeginCircular(400, 0); 100; Curve.BeginTransition(); 200; Curve.Begin(200); Curve.End();");
  EXPECT_NEAR(heading_of(own(300)), 100.0 / 400 + 100 * (1.0 / 400 + 1.0 / 200) / 2, 1e-6);
}

TEST_F(MapTrack, InterpolateRampsFromTheStatementBeforeAndRepeatsWhatIsLeftOut) {
  load_map(
      "50; Curve.Interpolate(500, 0.06); Gradient.Interpolate(10); 100; Curve.Interpolate(); Gradient.Interpolate();"
      "200; Curve.Interpolate(-500); Gradient.Interpolate(30); 250; Curve.Change(0);");
  EXPECT_EQ(own(49).curvature, 0);
  EXPECT_NEAR(heading_of(own(200)), 50.0 / 500, 1e-4);
  EXPECT_NEAR(heading_of(own(300)), 0, 1e-6);
  EXPECT_NEAR(own(75).cant, 0.06, 1e-9);
  EXPECT_NEAR(own(225).cant, -0.06, 1e-9);
  EXPECT_NEAR(own(200).position.y, 0.5 + 2, 1e-6);
}

TEST_F(MapTrack, AVerticalCurveIsAParabola) {
  load_map("100; Gradient.BeginTransition(); 200; Gradient.BeginConst(-20);");
  EXPECT_NEAR(own(150).position.y, -0.02 / 100 * 50 * 50 / 2, 1e-6);
  EXPECT_NEAR(own(300).position.y, -1 - 2, 1e-6);
}

TEST_F(MapTrack, LegacyStatementsJump) {
  load_map("30; Legacy.Turn(0.75); Legacy.Pitch(10); 130; Legacy.Curve(100, 105);");
  EXPECT_TRUE(near(own(130).position, bve(60, 1, 30 + 80)));
  EXPECT_NEAR(own(131).curvature, 0.01, 1e-9);
  EXPECT_NEAR(own(131).cant, 0.105, 1e-9);
  EXPECT_TRUE(reported("map.txt:2: warning", "millimetres"));
}

TEST_F(MapTrack, DistanceZeroIsTheOriginEvenIfTheMapStartsEarlier) {
  load_map("-100; Curve.Begin(100); Gradient.Begin(10); Section.Begin(0, 4);");
  EXPECT_TRUE(near(own(0).position, {}));
  EXPECT_TRUE(near(own(-100).position, bve(100 * (1 - std::cos(1)), -1, -100 * std::sin(1)), 1e-5));
}

TEST_F(MapTrack, AnotherTrackIsAnOffsetSquareToTheOwnOne) {
  load_map("Curve.Begin(100, 0.1); Track[7].Position(-10, 2); 100; Track[7].X.Interpolate();");
  const TrackPoint point = railway.rail(7).at(60);
  EXPECT_TRUE(near(point.position, bve(100 - 110 * std::cos(0.6), 2, 110 * std::sin(0.6)), 1e-5));
  EXPECT_NEAR(point.curvature, 1.0 / 110, 1e-8);
  EXPECT_EQ(point.cant, 0);
}

TEST_F(MapTrack, AnOffsetFollowsTheArcOfItsEarlierPoint) {
  // A circle of 130 m that leaves along the track has come 10 m across after 50 m.
  load_map(
      "Track[1].X.Interpolate(0, 130); Track[1].Y.Interpolate(0, -130); Track[2].Position(0, 0, 5, 0);"
      "50; Track[1].Position(10, -10); Track[2].X.Interpolate(10); Track[2].X.Interpolate(-3, 0);"
      "80; Structure['a'].Put0(2);");
  const double across = 130 - std::sqrt(130 * 130 - 25 * 25);
  EXPECT_TRUE(near(railway.rail(1).at(25).position, bve(across, -across, 25)));
  EXPECT_TRUE(near(railway.rail(2).at(40).position, bve(8, 0, 40), 1e-5)) << "no arc of 5 m fits, so it is a line";
  EXPECT_TRUE(near(railway.rail(2).at(70).position, bve(-3, 0, 70))) << "two points at one distance make a step";
}

TEST_F(MapTrack, RailsKeepTheirNumbersAndRunWhereTheyAreUsed) {
  load_map(
      "100; Track['Up'].Position(4); Track['3'].Position(8); Track['down'].Position(-4);"
      "Repeater[0].Begin0('UP', 0, 0, 25, 'a'); 300; Repeater[0].End();");
  ASSERT_EQ(railway.rails().size(), 4U);
  EXPECT_NEAR(railway.rail(3).at(100).position.x, 8, 1e-9);
  EXPECT_NEAR(railway.rail(4).at(100).position.x, -4, 1e-9);
  EXPECT_EQ(railway.rail(5).start(), 100);
  EXPECT_EQ(railway.rail(5).end(), 300);
}

TEST_F(MapTrack, AnotherTracksCantIsSignedAndHasItsOwnRamps) {
  load_map(
      "Track[1].Cant.SetFunction(1); Track[1].Cant.BeginTransition(); 40; Track[1].Cant.Begin(-0.08);"
      "60; Track[1].Cant.Interpolate(); 80; Track[1].Cant(0.04); 90; Track[1].Cant.End(); 99; Track[1].Position();");
  for (const auto& [at, cant] : {std::pair(10.0, -0.02), {50, -0.08}, {70, -0.02}, {95, 0}}) {
    EXPECT_NEAR(railway.rail(1).at(at).cant, cant, 1e-6) << at;
  }
}

TEST_F(MapTrack, AJsonExportListsTheTrackAtEachMultipleOfItsStep) {
  load_map("Gradient.Begin(10);");
  const auto report = [&](double step) {
    return std::string(
        host.encode({.source = "a.json", .parameters = {{"track_step", step}}, .input = world})->chars());
  };
  const std::string text = report(256);
  for (const char* at : {"0.0,", "256.0,", "512.0,"}) {
    EXPECT_NE(text.find(std::string("\"track_position\":") + at), std::string::npos) << text;
  }
  EXPECT_EQ(text.find("\"track_position\":25.0,"), std::string::npos);
  EXPECT_EQ(text.find("\"track_position\":768.0,"), std::string::npos);
  EXPECT_NE(report(0).find("\"track_position\":25.0,"), std::string::npos);
}

}  // namespace
}  // namespace wayside::testing
