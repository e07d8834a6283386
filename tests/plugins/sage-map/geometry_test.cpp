// Pieces, their atlas coordinates, draping and draw order. Roads here are 40 wide, of which 36 are drawn.
#include <random>

#include "fixture.hpp"
#include "road_surface.hpp"

namespace wayside::testing {
namespace {

class SageGeometry : public SageTest {
 protected:
  SageGeometry() {
    std::string ini;
    for (const char* name : {"A", "B", "C"}) ini += std::string("Road ") + name + "\nRoadWidth=40\nEnd\n";
    host.write("Roads.ini", ini + "Road Narrow\nRoadWidth=40\nRoadWidthInTexture=0.3\nEnd\n" +
                                "Road Wide\nRoadWidth=40\nRoadWidthInTexture=3\nEnd\n");
  }
  RoadSurface surface(const Parameters& parameters = {}) { return RoadSurface(roads(parameters)); }
  void roughen() {
    map.sample = [](std::uint32_t i, std::uint32_t j) { return (i * i * 7 + j * j * 13 + i * j) % 60; };
  }
  ::testing::AssertionResult has_texel(Vec2d at, Vec2d expected) {
    auto failure = ::testing::AssertionFailure() << "there are only:";
    for (const Vec2d texel : surface().texels("A", at)) {
      if (length(texel - expected) < 0.05) return ::testing::AssertionSuccess();
      failure << " (" << texel.x << ", " << texel.y << ")";
    }
    return failure;
  }
  std::string crossing(const std::vector<float>& angles, const char* rule = "game") {
    map = MapWriter().star("A", {300, 300}, angles);
    for (const RoadCount& count : roads({{"crossings", rule}}).counts()) {
      if (count.name.starts_with("crossing_") && count.value == 1) return count.name.substr(9);
    }
    return "none";
  }
};

TEST_F(SageGeometry, AStraightIsASquareEndedStripJustAboveTheGround) {
  map.road("A", {{100, 100}, {300, 100}});
  EXPECT_EQ(surface().extent("A"), (Box{{100, 82, 10.078125}, {300, 118, 10.078125}}));
  // The image covers 160 units, so one unit is 3.2 texels.
  EXPECT_TRUE(has_texel({110, 105}, {32, 85 - 16}));
  EXPECT_TRUE(has_texel({300, 90}, {640, 85 + 32}));
}

TEST_F(SageGeometry, AMarkingIsDrawnThreeTimesItsWidth) {
  map.road("Wide", {{100, 100}, {300, 100}});
  EXPECT_EQ(surface().extent("Wide").size().y, 120);
}

TEST_F(SageGeometry, CurvesAreArcsOfTheGamesRadiiInPiecesOfThirtyDegrees) {
  for (const auto& [flag, radius, row] : {std::tuple(0U, 60.0, 255.0), std::tuple(tight, 20.0, 425.0)}) {
    map = MapWriter().road("A", {{100, 100}, {300, 100, flag}, {300, 300}});
    const Roads layer = roads();
    EXPECT_EQ(layer.count("pieces"), 2U + 3U);
    const auto first = layer.center_line(layer.edges()[0]);
    for (const Vec3d point : first.subspan(1)) {
      EXPECT_NEAR(std::hypot(point.x - (300 - radius), -point.z - (100 + radius)), radius, 1e-9);
    }
    EXPECT_EQ(first.back(), layer.center_line(layer.edges()[1]).front());
    EXPECT_TRUE(has_texel({305 - radius, 95}, {4 + 16, row + 16}));
  }
}

TEST_F(SageGeometry, ARightTurnIsDrawnFromItsOtherEnd) {
  map.road("A", {{300, 300}, {300, 100}, {100, 100}});
  EXPECT_TRUE(has_texel({245, 95}, {4 + 16, 255 + 16}));
}

TEST_F(SageGeometry, AnAngledCornerIsMitredAndAGentleOneToo) {
  map.road("A", {{100, 100}, {300, 100, angled}, {300, 300}}).road("B", {{0, 400}, {200, 400}, {400, 500}});
  EXPECT_TRUE(surface().shows("A", {317, 83}));
  EXPECT_NEAR(surface().extent("A").max.x, 318, 1e-4);
  EXPECT_EQ(roads().count("pieces"), 4U);
  EXPECT_EQ(findings("mitre"), "");
}

TEST_F(SageGeometry, TheAnglesOfItsArmsChooseACrossing) {
  for (const char* rule : {"game", "gaps"}) {
    EXPECT_EQ(crossing({0, 180, 80}, rule), "t");
    EXPECT_EQ(crossing({0, 180, 45}, rule), "asymmetric_y");
    EXPECT_EQ(crossing({90, 210, 330}, rule), "y");
    EXPECT_EQ(crossing({0, 70, 180, 260}, rule), "x");
  }
  EXPECT_EQ(crossing({0, 180, 64}, "game"), "t");
  EXPECT_EQ(crossing({0, 180, 64}, "gaps"), "asymmetric_y");
}

TEST_F(SageGeometry, EachCrossingShowsItsTileTheRightWayRound) {
  // Each place is at a = 10 and b = -5 on its tile.
  crossing({0, 180, 90});
  EXPECT_TRUE(has_texel({305, 310}, {425 + 32, 255 + 16}));
  crossing({180, 90, 0, 270});
  EXPECT_TRUE(has_texel({310, 295}, {425 + 32, 425 + 16}));
  crossing({90, 225, 315});
  EXPECT_TRUE(has_texel({310, 295}, {255 + 32, 226 + 16}));
  crossing({0, 180, 45});
  EXPECT_TRUE(has_texel({305, 310}, {202 + 32, 364 + 16}));
  crossing({0, 180, 135});
  EXPECT_TRUE(has_texel({295, 310}, {202 + 32, 364 + 16}));
}

TEST_F(SageGeometry, AnEdgeGetsOneCapAndItsEndWins) {
  map.road("A", {{100, 100, capped}, {300, 100, capped}});
  const Box box = surface().extent("A");
  EXPECT_NEAR(box.min.x, 100, 1e-4);
  EXPECT_NEAR(box.max.x, 300 + 0.244 * 40, 1e-4);
  EXPECT_TRUE(has_texel({305, 105}, {106 - 16, 425 + 16}));
}

TEST_F(SageGeometry, AJoinTurnsParallelToTheRoadItLiesOnAndWidens) {
  map.road("A", {{0, 300}, {600, 300}}).road("B", {{200, 190}, {300, 290, capped}});
  EXPECT_EQ(roads().count("joins"), 1U);
  const Box box = surface().extent("B");
  EXPECT_NEAR(box.max.y, 290 + 0.244 * 40, 1e-4);
  EXPECT_NEAR(box.max.x, 300 + 0.531 * 40 * std::sqrt(2), 1e-4);
}

TEST_F(SageGeometry, TheFirstTemplateDefinedIsOnTopUnlessAnotherJoinsIt) {
  const auto top_down = [&] {
    std::string names = "ABC";
    const RoadSurface drawn = surface();
    const auto order = [&](char name) { return drawn.material({name}).draw_order; };
    std::sort(names.begin(), names.end(), [&](char a, char b) { return order(a) > order(b); });
    EXPECT_GT(order(names.back()), 0U);
    return names;
  };
  map.road("C", {{0, 100}, {600, 100}}).road("A", {{0, 300}, {600, 300}}).road("B", {{0, 500}, {600, 500}});
  EXPECT_EQ(top_down(), "ABC");
  map.road("B", {{100, 400}, {100, 300, capped}});
  EXPECT_EQ(top_down(), "BAC");
  map.road("C", {{300, 200}, {300, 300, capped}});
  EXPECT_EQ(top_down(), "BCA");
}

TEST_F(SageGeometry, NoCornerHasAGapOrASpike) {
  for (const char* name : {"A", "Narrow"}) {
    for (const std::uint32_t flag : {0U, tight, angled}) {
      map = {};
      for (int i = 1; i < 36; ++i) {
        map.star(name, {static_cast<float>(i) * 700, 300, flag}, {3, 3 + 10 * static_cast<float>(i)}, 250);
      }
      const RoadSurface drawn = surface();
      EXPECT_EQ(drawn.gap(0.85), "") << flag;
      EXPECT_EQ(drawn.spike(*name == 'A' ? 1.01 : 2.3), "") << flag;
    }
  }
}

TEST_F(SageGeometry, NoCrossingHasAGapOrASpike) {
  float x = 0;
  for (const std::vector<float>& angles : std::vector<std::vector<float>>{{0, 180, 90},
                                                                          {10, 175, 280},
                                                                          {0, 180, 45},
                                                                          {0, 180, 130},
                                                                          {0, 180, 310},
                                                                          {5, 180, 225},
                                                                          {20, 140, 260},
                                                                          {0, 90, 180, 270},
                                                                          {30, 105, 200, 300}}) {
    map.star("A", {x += 400, 300}, angles);
  }
  EXPECT_EQ(surface().gap(0.85), "");
  // The clear corner of an asymmetric Y is 1.2 road widths from the through road.
  EXPECT_EQ(surface().spike(1.2 / 0.9 + 0.01), "");
}

TEST_F(SageGeometry, RoadsHugRoughGroundAndRunOnBeyondItsEdge) {
  roughen();
  map.star("A", {300, 300}, {10, 130, 250}, 200).road("B", {{-200, -90, capped}, {400, 30}, {480, 900}});
  const RoadSurface drawn = surface();
  EXPECT_EQ(drawn.off_the_ground(terrain(), 0.07, 0.09), "");
  EXPECT_EQ(drawn.gap(0.85), "");
}

TEST_F(SageGeometry, LevelRoadsRideAtTheHighestGroundAcrossThem) {
  map.sample = [](std::uint32_t /*i*/, std::uint32_t j) { return 4 * j; };
  map.road("A", {{100, 100}, {300, 100}});
  // The north border, at y = 118, is in the cell that ends with row 14.
  const Box box = surface({{"drape", "level"}}).extent("A");
  EXPECT_EQ(box.min.z, 14 * 4 * 0.625 + 0.078125);
  EXPECT_EQ(box.max.z, box.min.z);
  EXPECT_EQ(Object(roads({{"drape", "level"}}).placements()[0].reference.wrapped()).mesh().triangles().size(), 2U);
}

TEST_F(SageGeometry, ATangleOfShortAndDoubledBackRoadsStaysInOnePiece) {
  roughen();
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 random(5);
  for (int round = 0; round < 6; ++round) {
    const float step = std::array{0.0625F, 9.0F, 40.0F}[static_cast<std::size_t>(round % 3)];
    const auto point = [&] {
      return RoadPoint{200 + step * static_cast<float>(random() % 6), 200 + step * static_cast<float>(random() % 6),
                       static_cast<std::uint32_t>(random()) & (angled | tight | capped)};
    };
    map.objects.clear();
    for (int i = 0; i < 50; ++i) map.road(i % 2 == 0 ? "A" : "B", {point(), point()});
    const RoadSurface drawn = surface();
    EXPECT_EQ(drawn.off_the_ground(terrain(), 0.07, 0.09), "") << round;
    EXPECT_EQ(drawn.gap(0), "") << round;
    EXPECT_EQ(drawn.spike(1.2), "") << round;
    EXPECT_EQ(surface({{"drape", "level"}}).off_the_ground(terrain(), -40, 40), "") << round;
  }
}

TEST_F(SageGeometry, ABridgeIsDrawnAsADeck) {
  map.bridge("Span", {100, 100}, {300, 100});
  EXPECT_EQ(surface().extent("bridge"), (Box{{100, 82, 8.25}, {300, 118, 10.25}}));
}

TEST_F(SageGeometry, AllRoadsCountTogetherAgainstTheVertexLimit) {
  roughen();
  TestHost strict({.configuration = Configuration{.limits{.vertices = 500}}});
  strict.write("test.map", map.road("A", {{0, 100}, {600, 100}}).road("B", {{0, 300}, {600, 300}}).bytes());
  EXPECT_EQ(strict.load("test.map").status(), Status::over_limit);
}

}  // namespace
}  // namespace wayside::testing
