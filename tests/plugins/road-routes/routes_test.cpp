// What each setting does, on ground simple enough to know the answer.
#include <gmock/gmock.h>

#include <wayside/sdk/georeference.hpp>

#include "audit.hpp"

namespace wayside::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

Numbers rows(std::uint32_t columns, std::vector<double> values) { return {std::move(values), columns}; }

class Routes : public ::testing::Test {
 protected:
  /// A square kilometre. Unless a test says otherwise, the road runs from x = 100 to x = 900 along z = 500.
  void shape(const std::function<double(double, double)>& height) {
    terrain = sampled(host, {101, 101, 10, 10}, height);
  }
  void SetUp() override {
    shape([](double, double) { return 5; });
  }
  /// A strip from north to south, between x = 470 and x = 530.
  void strip(double height) {
    shape([=](double x, double) { return x >= 470 && x <= 530 ? height : 5; });
  }

  Parameters complete(Parameters parameters) const {
    if (!parameters.contains("connect") && !parameters.contains("places")) {
      parameters.set("connect", rows(2, {100, 500, 900, 500}));
    }
    return parameters.set("terrain", terrain);
  }
  Audit plan(const Parameters& parameters = {}) {
    const auto outcome = plan_routes(host, complete(parameters));
    said = messages(outcome);
    roads = *outcome;
    Audit found = audit(roads, complete(parameters));
    EXPECT_EQ(found.faults, "");
    return found;
  }
  std::string refusal(const Parameters& parameters) {
    const auto outcome = plan_routes(host, complete(parameters));
    return outcome ? "no error" : outcome.error().message;
  }
  [[nodiscard]] Box bounds() const {
    Box box;
    for (const Vec3d point : roads.array<Vec3d>("points")) box.add(point);
    return box;
  }
  [[nodiscard]] std::size_t arms_at(std::uint32_t node) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        roads.edges(), [&](const RoadEdge& edge) { return edge.start == node || edge.end == node; }));
  }

  TestHost host;
  Heightfield terrain;
  Roads roads;
  std::string said;
};

TEST_F(Routes, OnLevelGroundARoadIsStraightAtAnyHeading) {
  for (const Vec2d to : {Vec2d{900, 650}, {133, 207}, {111, 200}, {20, 990}, {987, 211}}) {
    EXPECT_NEAR(plan({{"connect", rows(2, {100, 200, to.x, to.y})}}).length, length(to - Vec2d{100, 200}), 0.01);
    EXPECT_EQ(node_distance(roads, to.x, to.y), 0);
    EXPECT_NEAR(bounds().min.y, 5 + 0.15 + 0.02 * 3.5, 1e-6);
    EXPECT_NEAR(bounds().max.y, 5 + 0.15 + 0.02 * 3.5, 1e-6);
  }
}

TEST_F(Routes, ASteepSlopeIsClimbedByLongTraversesAndHairpins) {
  shape([](double x, double) { return 0.4 * x; });
  const Audit found = plan();
  // 320 m at 12% take 2,667 m. A traverse has room for 1,000 m.
  EXPECT_NEAR(roads.nodes().front().y, 40, 2) << "a road ends on the ground";
  EXPECT_NEAR(roads.nodes().back().y, 360, 2);
  EXPECT_GT(found.length, 316 / 0.12);
  EXPECT_LT(found.length, 1.2 * 320 / 0.12);
  EXPECT_GE(found.hairpins, 2);
  EXPECT_LE(found.hairpins, 6);
  EXPECT_EQ(found.bridges + found.tunnels, 0);
  EXPECT_EQ(plan({{"max_grade", 0.5}, {"grade_cost", 0}}).hairpins, 0);
}

TEST_F(Routes, WideBendsStillGetRoundAnObstacle) {
  const Audit found = plan({{"min_radius", 250}, {"forbidden", rows(3, {500, 500, 150})}});
  // Two tangents and an arc round the circle make 857 m.
  EXPECT_GT(found.length, 857);
  EXPECT_LT(found.length, 900);
}

TEST_F(Routes, ARiverIsBridgedIfThatIsAllowed) {
  strip(-4);
  EXPECT_EQ(plan().bridges, 0) << "with no sea level it is a dry ditch";
  const double bridge = plan({{"sea_level", 0}}).bridges;
  EXPECT_GE(bridge, 80) << "the cells at both banks have a wet corner";
  EXPECT_LT(bridge, 120);
  EXPECT_THAT(refusal({{"sea_level", 0}, {"bridges", false}}),
              AllOf(HasSubstr("[900, 500]: water near [54"), HasSubstr("allow 'bridges'")));
  EXPECT_THAT(refusal({{"sea_level", 0}, {"max_bridge", 70}}), AllOf(HasSubstr("water"), HasSubstr("'max_bridge'")));
}

TEST_F(Routes, ABridgeBetweenLowBanksRisesClearOfTheWater) {
  strip(-4);
  for (const double fill : {10.0, 0.5}) {
    EXPECT_GT(plan({{"sea_level", 4.8}, {"max_fill", fill}}).bridges, 80);
    EXPECT_GE(bounds().max.y, 7.8 - 1e-6);
  }
}

TEST_F(Routes, AGorgeIsBridgedAndARidgeIsTunnelled) {
  strip(-200);
  EXPECT_THAT(plan().bridges, AllOf(::testing::Ge(60), ::testing::Le(120)));
  strip(200);
  EXPECT_THAT(plan().tunnels, AllOf(::testing::Ge(60), ::testing::Le(120)));
  EXPECT_THAT(refusal({{"tunnels", false}}), AllOf(HasSubstr("steep ground near [5"), HasSubstr("allow 'tunnels'")));
  EXPECT_THAT(refusal({{"max_tunnel", 50}}), HasSubstr("raise 'max_tunnel'"));
}

TEST_F(Routes, AStructureIsBuiltOnlyWhereTheWayRoundCostsMore) {
  for (const bool ridge : {true, false}) {
    // The way round the end of the strip is 280 m longer.
    shape([=](double x, double z) { return x >= 470 && x <= 530 && z > 150 ? (ridge ? 200 : -200) : 5; });
    const char* cost = ridge ? "tunnel_cost" : "bridge_cost";
    const Audit cheap = plan({{cost, 2}});
    EXPECT_GT(cheap.bridges + cheap.tunnels, 60);
    EXPECT_LT(cheap.length, 810);
    const Audit dear = plan({{cost, 20}});
    EXPECT_EQ(dear.bridges + dear.tunnels, 0);
    EXPECT_LT(bounds().min.z, 150);
  }
}

TEST_F(Routes, AShortBridgeGoesToTheNarrows) {
  shape([](double x, double z) { return std::abs(x - 500) <= (std::abs(z - 850) < 40 ? 10 : 150) ? -4 : 5; });
  EXPECT_LE(plan({{"sea_level", 0}, {"bridge_cost", 3}, {"max_bridge", 100}}).bridges, 100);
  EXPECT_GT(bounds().max.z, 810);
}

TEST_F(Routes, EachCostWeighsWhatItNames) {
  // A hill of 20 m in the way, no steeper than 9%.
  shape([](double x, double z) { return 20 * std::exp(-(std::pow(x - 500, 2) + std::pow(z - 490, 2)) / 4e4); });
  const auto aside = [&](double grade, double bend, double earthwork) {
    plan({{"grade_cost", grade}, {"bend_cost", bend}, {"earthwork_cost", earthwork}});
    return bounds().size().z;
  };
  EXPECT_LT(aside(0, 1, 0), 1);
  EXPECT_GT(aside(30, 1, 1), 200);
  EXPECT_LT(aside(5, 100, 1), aside(5, 0.1, 1) / 2);
  shape([](double x, double z) { return z < 400 ? 0 : 0.5 * (z - 400) * std::min(1.0, std::min(x, 1000 - x) / 900); });
  EXPECT_GT(aside(0, 1, 100), aside(0, 1, 0) + 50);
}

TEST_F(Routes, ThreePlacesShareARoadAndMeetAtAJunction) {
  const Audit found = plan({{"connect", rows(2, {100, 200, 900, 200, 500, 950})}});
  EXPECT_LT(found.length, 800 + 750 + 10);
  ASSERT_EQ(roads.nodes().size(), 4U);
  EXPECT_EQ(roads.component_count(), 1U);
  EXPECT_EQ(arms_at(2), 3U);
}

TEST_F(Routes, PlacesInARowLieOnOneRoad) {
  const Audit found = plan({{"connect", rows(2, {500, 500, 900, 500, 100, 500, 300, 500, 700, 500})}});
  EXPECT_NEAR(found.length, 800, 0.1);
  EXPECT_EQ(roads.nodes().size(), 5U);
}

TEST_F(Routes, CrowdedPlacesAndThoseAtTheEdgeAreReachedToo) {
  const std::vector<double> places{0, 0, 1000, 1000, 500, 500, 501, 501, 500, 500, 512, 489, 540, 500, 0, 700};
  plan({{"connect", rows(2, places)}});
  EXPECT_EQ(said, "");
  EXPECT_EQ(roads.component_count(), 1U);
  for (std::size_t i = 0; i < places.size(); i += 2) EXPECT_LT(node_distance(roads, places[i], places[i + 1]), 9.2);
  EXPECT_THAT(refusal({{"connect", rows(2, {500, 500, 503, 500})}}), HasSubstr("no room for a road"));
}

TEST_F(Routes, ACostlyAreaIsAvoidedAsFarAsThatPays) {
  // The way round is 57 m longer, and the way through has 300 m in the circle.
  plan({{"costly", rows(4, {500, 500, 150, 1.02})}});
  EXPECT_LT(bounds().size().z, 20);
  plan({{"costly", rows(4, {500, 500, 150, 3})}});
  EXPECT_GT(bounds().size().z, 145);
}

TEST_F(Routes, ACostMapOfAnySizeForbidsAndWeighs) {
  // Each sample stands for 100 m. A wall at x = 500 has gaps at z = 300 and z = 900.
  const auto wall = [&](double nearer_gap) {
    return sampled(host, {11, 11}, [=](double x, double z) { return x != 5 || z == 9 ? 1 : z == 3 ? nearer_gap : 0; });
  };
  plan({{"cost_map", wall(1)}});
  EXPECT_NEAR(bounds().min.z, 300, 50);
  plan({{"cost_map", wall(50)}});
  EXPECT_NEAR(bounds().max.z, 900, 50);
}

TEST_F(Routes, ANarrowGapInAThinWallIsFound) {
  std::vector<double> posts;
  for (int z = 0; z <= 1000; z += 4) {
    if (std::abs(z - 870) > 12) posts.insert(posts.end(), {507, 1.0 * z, 3});
  }
  plan({{"forbidden", rows(3, posts)}});
  EXPECT_GT(bounds().max.z, 860);
}

TEST_F(Routes, APlaceThatCannotBeReachedIsMarkedAndTheRestIsBuilt) {
  struct Case {
    double ring;
    const char* cause;
  };
  for (const auto& [ring, cause] : {Case{-4, "water"}, {NAN, "no-data"}, {300, "steep ground"}}) {
    shape([ring = ring](double x, double z) { return std::abs(std::hypot(x - 500, z - 150) - 80) < 25 ? ring : 5; });
    // Whether the place comes first or last makes no difference.
    for (const Numbers& places : {rows(2, {500, 150, 100, 500, 900, 500}), rows(2, {100, 500, 900, 500, 500, 150})}) {
      EXPECT_NEAR(plan({{"connect", places}, {"sea_level", 0}, {"bridges", false}, {"tunnels", false}}).length, 800, 1);
      ASSERT_EQ(roads.findings().size(), 1U);
      const RoadFinding finding = roads.findings().front();
      EXPECT_EQ(finding.code, "unreachable");
      EXPECT_EQ(finding.position, (Vec3d{500, 5, 150}));
      EXPECT_THAT(finding.message, HasSubstr("[500, 150]: " + std::string(cause) + " near ["));
      EXPECT_THAT(said, HasSubstr("warning: " + finding.message));
    }
  }
}

TEST_F(Routes, PlacesBeyondABarrierGetRoadsOfTheirOwn) {
  plan({{"connect", rows(2, {900, 100, 100, 100, 100, 900, 900, 900, 300, 500, 500, 500})},
        {"forbidden", rows(3, {500, 0, 200, 500, 333, 200, 500, 666, 200, 500, 1000, 200})}});
  EXPECT_EQ(roads.component_count(), 2U);
  EXPECT_EQ(roads.findings().size(), 3U);
  EXPECT_THAT(said, HasSubstr("main network can reach the 'connect' point [900, 900]: a forbidden area near"));
  EXPECT_THAT(said, HasSubstr("[500, 500]: it is in a forbidden area"));
}

TEST_F(Routes, APlaceOnAShoreGetsTheNearestDryGround) {
  terrain = sampled(host, {11, 11, 100, 100}, [](double x, double) { return x < 100 ? -1 : 9; });
  plan({{"connect", rows(2, {50, 500, 900, 500})}, {"sea_level", 0}});
  ASSERT_EQ(roads.findings().size(), 1U);
  EXPECT_EQ(roads.findings().front().code, "moved_place");
  EXPECT_NEAR(node_distance(roads, 50, 500), 50 + 4.6, 8);
}

TEST_F(Routes, PlacesAndAreasMayBeLongitudeAndLatitude) {
  const Parameters parameters{{"places", rows(2, {7.01, 45.95, 7.09, 45.95})}};
  EXPECT_THAT(refusal(parameters), HasSubstr("does not say where on the Earth"));
  sdk::Georeference place = sdk::georeference_of_grid(terrain.grid(), {7, 46}, {0.001, 0}, {0, -0.001});
  place.degrees = lattice_coordinates(place, 2);
  Builder located(host, terrain);
  terrain = *set_georeference(located, place).seal<Heightfield>();
  plan(Parameters(parameters).set("costly", rows(4, {7.05, 45.95, 150, 100})));
  EXPECT_LT(node_distance(roads, 100, 500) + node_distance(roads, 900, 500), 1e-6);
  EXPECT_GT(bounds().size().z, 150);
  EXPECT_THAT(refusal({{"places", rows(2, {45.95, 7.01, 45.95, 7.09})}}),
              HasSubstr("the place [45.95, 7.01] is off the terrain, which runs from [7, 46] to [7.1, 45.9]"));
  EXPECT_THAT(refusal(Parameters(parameters).set("connect", rows(2, {1, 1}))), HasSubstr("not both"));
  EXPECT_THAT(refusal(Parameters(parameters).set("forbidden", rows(3, {500, 500, 9}))), HasSubstr("in degrees"));
}

TEST_F(Routes, ProgressRisesWithinOneRoadAndCancellingStopsIt) {
  shape([](double x, double) { return 0.4 * x; });
  std::stop_source stop;
  std::vector<double> reports;
  const auto watch = [&](double fraction, std::string_view /*stage*/) {
    reports.push_back(fraction);
    if (fraction > 0.5) stop.request_stop();
  };
  const auto outcome = host.generate({.kind = "road-routes", .parameters = complete({})},
                                     {.cancel = stop.get_token(), .progress = watch});
  EXPECT_EQ(outcome.status(), Status::cancelled);
  EXPECT_TRUE(std::ranges::is_sorted(reports));
  EXPECT_LT(reports.back(), 0.8);
}

TEST_F(Routes, SettingsThatCannotWorkAreRefusedByName) {
  EXPECT_THAT(refusal({{"connect", rows(2, {1, 1})}}), HasSubstr("two points or more"));
  EXPECT_THAT(refusal({{"connect", rows(2, {1, 1, 1001, 1})}}), HasSubstr("[1001, 1] is off the terrain"));
  EXPECT_THAT(refusal({{"connect", rows(2, std::vector<double>(20'002))}}), HasSubstr("10001 points; at most 10000"));
  EXPECT_THAT(refusal({{"forbidden", rows(3, {1, 1, 5, 1, 1, 0})}}), HasSubstr("circle 2 of 'forbidden' has a radius"));
  EXPECT_THAT(refusal({{"costly", rows(4, {1, 1, 5, 0.5})}}), HasSubstr("a factor of 0.5"));
  EXPECT_THAT(refusal({{"sea_level", 6}}), HasSubstr("[100, 500]: it is at no-data or below 'sea_level'"));
  terrain = sampled(host, {2, 2, 1e7, 1e7}, [](double, double) { return 0; });
  EXPECT_THAT(refusal({{"connect", rows(2, {0, 0, 3e6, 0})}}), HasSubstr("over 2,000 km from the first"));
  terrain = sampled(host, {1, 9}, [](double, double) { return 0; });
  EXPECT_THAT(refusal({}), HasSubstr("no room for a road"));
}

}  // namespace
}  // namespace wayside::testing
