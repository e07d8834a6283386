// What paving makes of lines and ground simple enough to know the answer.
#include <gmock/gmock.h>

#include <wayside/object.hpp>
#include <wayside/plugin.hpp>
#include <wayside/sdk/georeference.hpp>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

class Paving : public ::testing::Test {
 protected:
  /// 400 x 200 m.
  void shape(const std::function<double(double, double)>& height) {
    terrain = make_ground(host, {41, 21, 10, 10}, height);
  }
  void SetUp() override {
    shape([](double, double) { return 50; });
  }

  Paved pave(const Plan& plan, const Parameters& more = {}) { return {host, plan, terrain, more}; }
  std::string refusal(const Parameters& parameters) {
    const auto outcome = host.generate({.kind = "paving", .parameters = parameters});
    EXPECT_FALSE(outcome);
    return messages(outcome);
  }
  std::string refusal(const Plan& plan) { return refusal({{"roads", plan.seal(host)}, {"terrain", terrain}}); }

  /// Along z = 100, at the height 50.5.
  static Line eastwards(std::initializer_list<double> xs) {
    Line line;
    for (const double x : xs) line.push_back({x, 50.5, 100});
    return line;
  }
  static Plan through() { return Plan().add(eastwards({20, 380})); }
  /// With final heights, and a span from x = 150 to x = 250.
  static Plan with_span(SpanKind kind) {
    return Plan{.spans = {{0, kind, 1, 2}}, .final_heights = true}.add(eastwards({20, 150, 250, 380}));
  }
  static Box bounds(const Line& points) {
    Box box;
    for (const Vec3d point : points) box.add(point);
    return box;
  }

  TestHost host;
  Heightfield terrain;
};

TEST_F(Paving, FinalHeightsKeepTheGraphAndAllElseThatTheLayersHold) {
  terrain = *Builder(host, terrain).value("survey_year", 1961U).value("sea_level", 3.0).seal<Heightfield>();
  const Roads given = *Builder(host, with_span(SpanKind::bridge).seal(host)).value("speed", 80.0).seal<Roads>();
  const Paved paved(host, {{"roads", given}, {"terrain", terrain}});
  for (const char* name : {"nodes", "edges", "points", "edge_spans", "speed"}) {
    EXPECT_TRUE(std::ranges::equal(raw_bytes(*paved.roads.find_array(name)), raw_bytes(*given.find_array(name))))
        << name;
  }
  const Heightfield ground = paved.world.layer<Heightfield>().value();
  EXPECT_EQ(ground.value<std::uint32_t>("survey_year"), 1961U);
  EXPECT_EQ(ground.value<double>("sea_level"), 3);
  // The bed is the clearance and the camber of half a road below the crown.
  EXPECT_NEAR(ground.sample(5, 10), 50.5 - 0.15 - 0.07, 1e-4);
  EXPECT_EQ(ground.sample(20, 10), 50) << "nothing is filled under a bridge";
}

TEST_F(Paving, HeightsCanBeKeptOrFittedWhateverTheLayerSays) {
  EXPECT_EQ(pave(through(), {{"heights", "keep"}}).roads.nodes()[0].y, 50.5);
  EXPECT_NEAR(pave(with_span(SpanKind::bridge), {{"heights", "fit"}}).roads.nodes()[0].y, 50.22, 1e-6);
}

TEST_F(Paving, TheMiddleIsMarkedOnlyBetweenTwoLanes) {
  for (const auto& [lanes, marked] :
       {std::pair(std::array{1U, 1U}, true), {{2, 0}, true}, {{1, 0}, false}, {{2, 1}, false}, {{0, 0}, false}}) {
    const Content given =
        *Builder(host, through().seal(host)).copy("template.lane_counts", std::vector(3, lanes)).seal();
    const Paved paved(host, {{"roads", given}, {"terrain", terrain}});
    const Mesh mesh = Object(paved.roads.placements()[0].reference.wrapped()).mesh();
    EXPECT_EQ(std::ranges::count(mesh.uvs(), 0.5F, &Vec2f::x) > 0, marked) << lanes[0] << " and " << lanes[1];
    EXPECT_EQ(paved.roads.value<std::remove_const_t<decltype(lanes)>>("template.lane_counts"), lanes);
  }
}

TEST_F(Paving, ABridgeHasADeckParapetsAndPiersThatReachTheGround) {
  shape([](double x, double) { return x > 150 && x < 250 ? 20 : 50; });
  const Paved paved = pave(with_span(SpanKind::bridge));
  paved.expect_seamless();
  EXPECT_THAT(paved.concrete.heights_at(187, 100.1), UnorderedElementsAre(::testing::DoubleNear(50.5 - 1.2, 0.01)));
  for (const double z : {95.6, 104.4}) EXPECT_THAT(paved.concrete.heights_at(187, z), Contains(::testing::Gt(51.3)));
  // 100 m make four spans.
  for (const double x : {175, 200, 225})
    EXPECT_THAT(paved.concrete.heights_at(x, 100.1), Contains(::testing::Lt(20))) << x;
}

TEST_F(Paving, ATunnelIsOpenFromPortalToPortalAndLeavesItsHillWhole) {
  shape([](double x, double) { return 50 + std::clamp(80 - std::abs(x - 200), 0.0, 120.0) / 3; });
  const Paved paved = pave(with_span(SpanKind::tunnel));
  paved.expect_seamless();
  for (int i = 0; i < 800; ++i) {
    const double x = 100.1 + i / 4.0;
    for (const double z : {96.6, 100.1, 103.4}) ASSERT_GT(paved.headroom({x, 50.5, z}), 4.5) << x << ", " << z;
  }
  EXPECT_NEAR(paved.ground.heights_at(200, 100).at(0), 50 + 80.0 / 3, 1e-4);
  // The hill comes down to the roof behind each headwall, and there is open sky before it.
  for (const double side : {-1, 1}) {
    EXPECT_THAT(paved.ground.heights_at(200 + side * 46, 100.1), UnorderedElementsAre(::testing::Gt(56.5)));
    EXPECT_EQ(paved.headroom({200 + side * 52, 50.5, 100.1}), Box::unbounded);
    EXPECT_THAT(paved.concrete.heights_at(200 + side * 50.3, 100.1), Contains(::testing::Gt(57.5)));
  }
}

TEST_F(Paving, AJunctionCanBeOnABridgeOrInATunnel) {
  for (const SpanKind kind : {SpanKind::bridge, SpanKind::tunnel}) {
    shape([&](double x, double z) {
      return std::hypot(x - 200, z - 100) > 45 ? 50 : kind == SpanKind::bridge ? 30 : 80;
    });
    Plan plan{.final_heights = true};
    const Vec3d middle{200, 50.5, 100};
    for (const Vec3d way : {Vec3d{1, 0, 0}, Vec3d{-0.6, 0, 0.8}, Vec3d{-0.8, 0, -0.6}}) {
      plan.add({middle, middle + way * 50.0}, kind).add({middle + way * 50.0, middle + way * 90.0});
    }
    const Paved paved = pave(plan);
    paved.expect_seamless();
    EXPECT_NEAR(paved.ground.heights_at(200, 100).at(0), kind == SpanKind::bridge ? 30 : 80, 1e-4);
    EXPECT_EQ(paved.concrete.heights_at(201.3, 102.17).size(), 1U) << "the deck's underside, or the roof";
  }
}

TEST_F(Paving, ABridgeThatEndsWithinAJunctionStillClearsTheRoadBelow) {
  // The two arms to the east run side by side for 110 m, and only their first 30 m are on the bridge.
  const Vec3d fork{180, 58, 100};
  Plan plan{.spans = {{0, SpanKind::bridge, 1, 2}, {1, SpanKind::bridge, 0, 1}, {2, SpanKind::bridge, 0, 1}},
            .final_heights = true};
  plan.add({{20, 58, 100}, {170, 58, 100}, fork});
  for (const double side : {-1, 1}) plan.add({fork, {210, 58, 100 + side * 1.35}, {380, 58, 100 + side * 9}});
  const Paved paved = pave(plan.add({{190, 50.5, 20}, {190, 50.5, 180}}));
  EXPECT_EQ(paved.codes(), Texts());
  paved.expect_seamless();
  EXPECT_NEAR(paved.headroom({190.1, 50.5, 100.2}), 58 - 1.2 - 50.5, 0.05);
  EXPECT_LT(paved.ground.heights_at(196, 100.2).at(0), 51);
  EXPECT_GT(paved.ground.heights_at(250, 100.2).at(0), 57);
}

TEST_F(Paving, ARampTooShortForItsOverpassIsMadeSteeper) {
  const Vec3d foot{190, 0, 100};
  const Vec3d top{200, 0, 85};
  Plan plan = Plan().add({{20, 0, 100}, foot}, 1).add({foot, {380, 0, 100}}, 1).add({foot, {190, 0, 85}, top}, 1);
  const Paved paved = pave(plan.add({top, {215, 0, 85}, {215, 0, 180}}, SpanKind::bridge));
  EXPECT_THAT(paved.codes(), ::testing::AllOf(Contains("steep"), Each("steep")));
  const Vec3d under{215.1, std::ranges::min(paved.road.heights_at(215.1, 100.1)), 100.1};
  EXPECT_GT(paved.headroom(under), 4.6);
}

TEST_F(Paving, WaterAndNoDataAreBridged) {
  shape([](double x, double) { return x >= 180 && x <= 220 ? 45 : 50; });
  const Box span = bounds(pave(through(), {{"sea_level", 49.5}}).points_on(SpanKind::bridge));
  EXPECT_TRUE(span.min.x <= 171 && span.min.x > 160 && span.max.x >= 229 && span.max.x < 240);
  EXPECT_GE(span.max.y, 52.5);
  EXPECT_TRUE(road_spans(pave(through()).roads).empty()) << "a dry hollow of 5 m is filled";

  shape([](double x, double) { return x == 200 ? double{Heightfield::no_data} : 50; });
  const Box gap = bounds(pave(through()).points_on(SpanKind::bridge));
  EXPECT_TRUE(gap.min.x <= 190 && gap.max.x >= 210);
  EXPECT_NEAR(gap.size().y, 0, 1e-6);
}

TEST_F(Paving, AGorgeDoesNotPullItsBridgeDownAndStructuresCanBeTurnedOff) {
  shape([](double x, double) { return x > 150 && x < 250 ? -10 : 50; });
  EXPECT_GT(bounds(pave(through()).points_on(SpanKind::bridge)).min.y, 49);
  const Paved filled = pave(through(), {{"bridges", false}});
  EXPECT_TRUE(road_spans(filled.roads).empty());
  EXPECT_EQ(filled.codes(), Texts{"deep_earthworks"});
  shape([](double x, double) { return x > 150 && x < 250 ? 110 : 50; });
  EXPECT_LT(bounds(pave(through()).points_on(SpanKind::tunnel)).max.y, 51.5);
  const Paved cut = pave(through(), {{"tunnels", false}});
  EXPECT_TRUE(road_spans(cut.roads).empty());
  EXPECT_EQ(cut.codes(), Texts{"deep_earthworks"});
  cut.expect_seamless();
}

TEST_F(Paving, ALineTooSteepForTheGradeStaysNearTheGroundAndIsReported) {
  shape([](double x, double) { return 0.3 * x; });
  const Paved paved = pave(through());
  EXPECT_EQ(paved.codes(), Texts{"steep"});
  for (const Vec3d point : paved.roads.center_line(paved.roads.edges()[0])) EXPECT_NEAR(point.y, 0.3 * point.x, 10);
}

TEST_F(Paving, FittingRoundsACornerAndKeepingPavesItAsItIs) {
  Plan plan = Plan().add({{50, 50.5, 50}, {200, 50.5, 50}, {200, 50.5, 180}});
  const Paved rounded = pave(plan);
  const auto line = rounded.roads.center_line(rounded.roads.edges()[0]);
  for (std::size_t i = 2; i < line.size(); ++i)
    EXPECT_GT(dot(unit(line[i] - line[i - 1]), unit(line[i - 1] - line[i - 2])), 0.98);
  plan.final_heights = true;
  const Paved kept = pave(plan);
  kept.expect_seamless();
  // The inner kerb is an arc of 8 m about (188.5, 61.5), and the outer one of 3.5 m about the corner.
  const auto paved_at = [&](double x, double z, double away) {
    return !kept.road.heights_at(x + away * 0.7071, z - away * 0.7071).empty();
  };
  EXPECT_TRUE(paved_at(188.5, 61.5, 8.1) && !paved_at(188.5, 61.5, 7.9));
  EXPECT_TRUE(paved_at(200, 50, 3.4) && !paved_at(200, 50, 3.6));
}

TEST_F(Paving, AHairpinTighterThanItsOwnWidthDoesNotFold) {
  Line line{{50, 50.5, 98}};
  for (int i = 0; i <= 20; ++i) line.push_back({200 + 2 * std::sin(i * 0.14), 50.5, 100 - 2 * std::cos(i * 0.14)});
  line.push_back({100, 50.5, 138});
  pave(Plan{.final_heights = true}.add(line)).expect_seamless();
}

TEST_F(Paving, JunctionsTooCloseForAKerbBecomeOneAndATinyIslandIsPavedOver) {
  const Vec3d a{196, 50.5, 100};
  const Vec3d b{204, 50.5, 100};
  const Vec3d c{200, 50.5, 107};
  Plan plan{.final_heights = true};
  plan.add({a, b})
      .add({b, c})
      .add({c, a})
      .add({a, {100, 50.5, 60}})
      .add({b, {300, 50.5, 60}})
      .add({c, {200, 50.5, 190}});
  const Paved paved = pave(plan);
  paved.expect_seamless();
  EXPECT_EQ(paved.roads.edges().size(), 6U);
  EXPECT_FALSE(paved.road.heights_at(200, 102.5).empty());
}

TEST_F(Paving, ARingAndAChangeOfWidthHaveNoGap) {
  Line ring;
  for (int i = 0; i < 40; ++i) ring.push_back({60 + 30 * std::cos(i * 0.157), 50.5, 100 + 30 * std::sin(i * 0.157)});
  ring.push_back(ring.front());
  pave(Plan().add(ring).add(eastwards({150, 220}), 1).add(eastwards({220, 300}), 2).add(eastwards({300, 380})))
      .expect_seamless();
}

TEST_F(Paving, LinesThatCrossGetAJunctionWithItsSetbacks) {
  const Paved paved = pave(through().add({{200, 0, 20}, {200, 0, 180}}));
  EXPECT_EQ(paved.codes(), Texts{"crossing"});
  EXPECT_THAT(paved.roads.findings()[0].message, HasSubstr("at [200, 100], edge 0 crosses edge 1"));
  EXPECT_THAT(degrees(paved.roads), UnorderedElementsAre(1, 1, 1, 1, 4));
  paved.expect_seamless();
  // Half a road, and the corner's radius.
  EXPECT_NEAR(paved.roads.array<Vec2d>("edge_setbacks")[0].y, 3.5 + 8, 0.03);
}

TEST_F(Paving, ALineThatOvershootsAnotherLeavesNoSeam) {
  for (const double beyond : {0.1, 0.3, 1.7, 3.1, 5.3}) {
    pave(Plan().add({{20, 0, 93}, {380, 0, 107}}).add({{190.3, 0, 20}, {200.7, 0, 100 + beyond}})).expect_seamless();
  }
}

TEST_F(Paving, ANarrowStubThatSticksOutOfAWideRoadIsPaved) {
  for (const double side : {-1, 1}) {
    const Vec3d node{200, 50.5, 100};
    Plan plan{.final_heights = true};
    plan.add({{20, 50.5, 101}, node}, 2)
        .add({node, {380, 50.5, 101}}, 2)
        .add({node, node + Vec3d{side * 7.5, 0, 10.5}}, 1);
    pave(plan).expect_seamless();
  }
}

TEST_F(Paving, ALineThatPassesOverAnotherGetsABridgeWhosePiersMissIt) {
  const auto over = [&](double height) {
    return pave(Plan{.final_heights = true}.add(eastwards({20, 380}), 2).add({{200, height, 20}, {200, height, 180}}));
  };
  const Paved paved = over(58);
  EXPECT_EQ(paved.codes(), Texts{"crossing"});
  EXPECT_EQ(paved.roads.component_count(), 2U);
  paved.expect_seamless();
  for (int i = 0; i < 56; ++i) {
    const double z = 93.1 + i / 4.0;
    EXPECT_THAT(paved.concrete.heights_at(200.1, z), Each(::testing::Gt(50.5 + 4.6))) << z;
  }
  EXPECT_THAT(over(55).codes(), Contains("low_clearance"));
}

TEST_F(Paving, RepeatedAndEmptyLinesAreLeftOut) {
  const Paved paved =
      pave(through().add(eastwards({380, 20})).add(eastwards({100, 150, 200})).add(eastwards({300, 300})));
  EXPECT_THAT(paved.codes(), UnorderedElementsAre("no_length", "repeated", "repeated"));
  EXPECT_EQ(paved.roads.component_count(), 1U);
  paved.expect_seamless();
  const Paved back = pave(Plan().add(eastwards({20, 300, 200})));
  EXPECT_EQ(back.codes(), Texts{"repeated"});
  back.expect_seamless();

  const Paved nothing = pave(Plan().add(eastwards({300, 300})));
  EXPECT_EQ(nothing.codes(), Texts{"no_length"});
  EXPECT_TRUE(nothing.roads.edges().empty() && nothing.road.faces().empty());
}

TEST_F(Paving, AnEndOnAnotherCarriagewayIsJoinedAndRoadsSideBySideAreReported) {
  const Paved joined = pave(through().add({{200, 0, 20}, {200, 0, 98}}));
  EXPECT_EQ(joined.codes(), Texts{"loose_end"});
  EXPECT_THAT(degrees(joined.roads), UnorderedElementsAre(1, 1, 1, 3));
  joined.expect_seamless();
  const Paved beside = pave(through().add({{100, 0, 105}, {300, 0, 105}}));
  EXPECT_EQ(beside.codes(), Texts{"overlap"});
  beside.expect_sound();
}

TEST_F(Paving, WithoutEarthworksABuriedRoadIsDugFree) {
  shape([](double x, double) { return x > 150 && x < 250 ? 54 : 50; });
  const Paved paved = pave(through(), {{"heights", "keep"}, {"earthworks", false}});
  paved.expect_seamless();
  EXPECT_THAT(paved.concrete.heights_at(201, 104.7), Contains(::testing::Gt(54)));
  EXPECT_EQ(paved.ground.heights_at(201, 106).at(0), 54);
}

TEST_F(Paving, OnCoarseCellsTheRoadStillLiesInACuttingAndOnABank) {
  terrain = make_ground(host, {6, 4, 90, 90}, [](double, double z) { return 50.5 + 0.4 * (z - 100); });
  const Paved paved = pave(through(), {{"heights", "keep"}});
  const auto moved = [&](double z) { return paved.ground.heights_at(201, z).at(0) - (50.5 + 0.4 * (z - 100)); };
  EXPECT_LT(moved(106), -2);
  EXPECT_GT(moved(94), 2);
  EXPECT_NEAR(moved(140), 0, 1e-3);
  EXPECT_NEAR(moved(60), 0, 1e-3);
}

TEST_F(Paving, LinesInDegreesAreMovedOntoTheTerrain) {
  const auto placed = [&](const Content& content, Vec2d size, Vec2d west_north) {
    sdk::Georeference place{.corners = {{{0, 0}, {size.x, 0}, {0, size.y}}},
                            .coordinates = {west_north, west_north + Vec2d{0.004, 0}, west_north + Vec2d{0, -0.002}}};
    place.degrees = sdk::lattice_coordinates(place, 2);
    Builder builder(host, content);
    return *sdk::set_georeference(builder, place).seal();
  };
  // The lines are at twice the terrain's scale, and start a quarter of its width further east.
  const Paved paved(host, {{"roads", placed(through().seal(host), {800, 400}, {1.001, 42})},
                           {"terrain", placed(terrain, {400, 200}, {1, 42})}});
  EXPECT_LT(run_between(paved.roads.nodes()[0], {110, 0, 50}), 1e-6);
  EXPECT_LT(run_between(paved.roads.nodes()[1], {290, 0, 50}), 1e-6);
}

TEST_F(Paving, ASageMapIsPavedOnItsOwnGroundWithItsBridge) {
  Host reader({.user_plugins = false, .configuration = Configuration()});
  const World map = *reader.load<World>("sdk/samples/sage/valley.map");
  ASSERT_FALSE(map.layer<Roads>()->bridges().empty());
  const Paved paved(host, {{"roads", map}});
  paved.expect_sound();
  EXPECT_FALSE(paved.points_on(SpanKind::bridge).empty());
  EXPECT_LT(paved.roads.component_count(), map.layer<Roads>()->component_count());
}

/// Plans one straight road in place of the tiles, and paves with no camber.
class OwnSteps final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    if (request.kind == "road-tiles")
      return Plan{.final_heights = true}.add({{20, 52, 100}, {380, 52, 100}}).seal(host);
    Request changed = request;
    changed.parameters.set("camber", 0.0);
    return host.generate_next(changed);
  }
};

TEST_F(Paving, AnotherPluginTakesThePlaceOfEitherStepOfRoads) {
  TestHost own({.linked_plugins = {{"format = 1\nid = 'own-steps'\nversion = '1'\n"
                                    "[[generator]]\nname = 'road-tiles'\nkind = 'roads'\npriority = 300\n"
                                    "[[generator]]\nname = 'paving'\nkind = 'world'\npriority = 300\n",
                                    plugin_entry<OwnSteps>}}});
  const World world = *generate_roads(own, {{"terrain", terrain}});
  EXPECT_EQ(world.layer<Roads>()->edges().size(), 1U);
  EXPECT_NEAR(Sheet(own, world, "road").heights_at(201, 103.4).at(0), 52, 1e-5);
}

TEST_F(Paving, CrowdedLinesAreRefusedBeforeTheyAreCompared) {
  Plan star;
  for (int i = 0; i < 1100; ++i) star.add({{200, 50, 100}, {200 + 20 * std::cos(i), 50, 100 + 20 * std::sin(i)}});
  EXPECT_THAT(refusal(star), HasSubstr("estimated for junctions of up to 1100 roads"));
  Line dense;
  for (int i = 0; i < 30'000; ++i) dense.push_back({100 + i * 1e-4, 50, 100});
  EXPECT_THAT(refusal(Plan().add(dense)), HasSubstr("pairs of road segments that lie close together"));
}

TEST_F(Paving, WhatCannotBePavedSaysWhy) {
  EXPECT_THAT(refusal({{"roads", terrain}}), HasSubstr("must be a roads layer"));
  EXPECT_THAT(refusal({{"roads", through().seal(host)}}), HasSubstr("give a heightfield as 'terrain'"));
  EXPECT_THAT(refusal(Plan().add(eastwards({500, 600}))),
              HasSubstr("all off the terrain, which runs from [0, 0] to [400, 200]"));
  EXPECT_THAT(refusal(Plan().add(eastwards({0, 1e300}))), HasSubstr("edge 0 has a point over 100,000 km"));
  EXPECT_THAT(refusal(Plan().add(eastwards({0, 9e7}))), HasSubstr("limits.vertices"));
  Plan wide = through();
  wide.data.templates[0].width = 1e9;
  EXPECT_THAT(refusal(wide), HasSubstr("roads of 0.5 to 500 m"));
  EXPECT_EQ(pave(Plan().add(eastwards({300, 600}))).codes(), Texts{"off_terrain"});
  terrain = make_ground(host, {1, 1}, [](double, double) { return 0; });
  EXPECT_THAT(refusal(through()), HasSubstr("no room for a road"));
}

}  // namespace
}  // namespace wayside::testing
