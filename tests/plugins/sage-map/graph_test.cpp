// Pairs, nodes, alignment, flag rules and findings.
#include "fixture.hpp"

namespace wayside::testing {
namespace {

using SageGraph = SageTest;
using SageFindings = SageTest;

// The map x of each edge's start and end.
std::vector<std::pair<double, double>> eastings(const Roads& roads) {
  std::vector<std::pair<double, double>> list;
  for (const RoadEdge& edge : roads.edges()) list.emplace_back(roads.nodes()[edge.start].x, roads.nodes()[edge.end].x);
  return list;
}

TEST_F(SageGraph, EndsMeetOnlyAtTheSamePlaceWithTheSameTemplate) {
  map.road("A", {{0, 0}, {100, 0}}).road("A", {{-0.0F, 0}, {0, 100}});
  map.road("B", {{100, 0}, {200, 0}}).road("a", {{100, 0}, {100, 90}}).road("A", {{100.001F, 0}, {150, 90}});
  EXPECT_EQ(roads().nodes().size(), 9U);
  EXPECT_EQ(roads().component_count(), 4U);
}

TEST_F(SageGraph, HeightDoesNotSplitANodeButAnAbsurdOneDiscardsThePoint) {
  map.road("A", {{0, 0}, {100, 0}}).object("A", {100, 0, 2}, 7).object("A", {200, 0, 4});
  map.object("A", {200, 0, 2}, 1600).object("A", {300, 0, 4});
  EXPECT_EQ(roads().nodes().size(), 3U);
  EXPECT_EQ(roads().count("stray_road_points"), 1U);
}

TEST_F(SageGraph, TheFirstPointNamesTheTemplateAndUnknownFlagsAreIgnored) {
  map.object("Stra\xDF\x65", {0, 0, 0x302})
      .object("Other", {100, 0, 0x104})
      .object("", {0, 9, 2})
      .object("A", {9, 9, 4});
  ASSERT_EQ(roads().templates().size(), 1U);
  EXPECT_EQ(roads().templates()[0].name, "Stra\xC3\x9F\x65");
  EXPECT_EQ(roads().count("unnamed"), 1U);
}

TEST_F(SageGraph, ASegmentOfNoLengthGrowsEastByAQuarter) {
  map.road("A", {{40, 40}, {40, 40}});
  EXPECT_EQ(eastings(roads()), (std::vector<std::pair<double, double>>{{40, 40.25}}));
}

TEST_F(SageGraph, AChainRunsTheWayOfItsFirstEdge) {
  map.road("A", {{200, 0}, {100, 0}}).road("A", {{0, 0}, {100, 0}}).road("A", {{200, 0}, {300, 0}});
  EXPECT_EQ(eastings(roads()), (std::vector<std::pair<double, double>>{{200, 100}, {100, 0}, {300, 200}}));
  EXPECT_EQ(roads().count("flipped"), 2U);
}

TEST_F(SageGraph, OnlyTheFirstTwoEdgesOfACrossingAreAligned) {
  map.road("A", {{0, 0}, {100, 0}}).road("A", {{200, 0}, {100, 0}}).road("A", {{101, 90}, {100, 0}});
  EXPECT_EQ(eastings(roads()), (std::vector<std::pair<double, double>>{{0, 100}, {100, 200}, {101, 100}}));
}

TEST_F(SageGraph, AVeryLongChainAligns) {
  constexpr int edges = 6000;
  for (int i = 0; i < edges; ++i) {
    const auto x = static_cast<float>(i);
    map.road("A", {{i % 2 == 0 ? x : x + 1, 0}, {i % 2 == 0 ? x + 1 : x, 0}});
  }
  EXPECT_EQ(roads().count("flipped"), edges / 2U);
}

// The second edge is reversed. Both edges ask for `flag` at the corner and nowhere else.
MapWriter reversed_corner(std::uint32_t flag) {
  return MapWriter().road("A", {{0, 0}, {200, 0, flag}}).road("A", {{200, 200}, {200, 0, flag}});
}

TEST_F(SageGraph, TheGameLeavesOnlyTheTightFlagBehind) {
  map = reversed_corner(tight);
  EXPECT_EQ(roads().count("corner_broad"), 1U);
  EXPECT_TRUE(holds(findings("changed_corner"), "at (200, 0): a corner of 'A' is marked tight but comes out broad"));
  map = reversed_corner(angled);
  EXPECT_EQ(roads().count("corner_angled"), 1U);
  EXPECT_EQ(findings("changed_corner"), "");
}

TEST_F(SageGraph, UnderTheRuleStayEveryFlagIsLeftBehind) {
  for (const std::uint32_t flag : {tight, angled}) {
    map = reversed_corner(flag);
    EXPECT_EQ(roads({{"corner_flags", "stay"}}).count("corner_broad"), 1U);
    EXPECT_NE(findings("changed_corner", {{"corner_flags", "stay"}}), "");
  }
  map = MapWriter().road("A", {{0, 0}, {200, 0}}).road("A", {{200, 200, capped}, {200, 0}});
  EXPECT_EQ(roads({{"corner_flags", "stay"}}).count("caps"), 0U);
  EXPECT_EQ(roads().count("caps"), 1U);
}

TEST_F(SageGraph, UnderTheRuleFollowNoneIs) {
  map = reversed_corner(tight);
  EXPECT_EQ(roads({{"corner_flags", "follow"}}).count("corner_tight"), 1U);
  EXPECT_EQ(findings("changed_corner", {{"corner_flags", "follow"}}), "");
}

TEST_F(SageGraph, ABridgeIsDataBesideTheGraph) {
  map.bridge("Span", {10, 20}, {110, 20}).bridge("Dot", {5, 5}, {5, 5});
  ASSERT_EQ(roads().bridges().size(), 2U);
  EXPECT_EQ(roads().bridges()[0], (Bridge{"Span", {10, 10.25, -20}, {110, 10.25, -20}, 36}));
  EXPECT_TRUE(roads().edges().empty());
}

TEST_F(SageFindings, ACleanMapHasNone) {
  map.road("A", {{0, 0}, {200, 0}, {200, 200}}).road("A", {{300, 0}, {300, 0}});
  EXPECT_TRUE(roads().findings().empty());
}

TEST_F(SageFindings, AStrayPointDoesNotSpoilTheNextPair) {
  map.object("A", {7, 8, 0x02}).road("A", {{0, 0}, {100, 0}}).object("Span", {9, 9, 0x20});
  EXPECT_EQ(roads().edges().size(), 1U);
  EXPECT_TRUE(holds(findings("stray_point"), "at (7, 8): a stray road point of 'A'"));
  EXPECT_TRUE(holds(findings("stray_point"), "at (9, 9): a stray bridge point of 'Span'"));
  EXPECT_EQ(roads().findings()[0].position, (Vec3d{7, 10, -8}));
}

TEST_F(SageFindings, ADuplicateIsDroppedWhateverItsDirectionAndTemplate) {
  map.road("A", {{0, 0}, {100, 0}}).road("B", {{100, 0}, {0, 0}});
  EXPECT_EQ(roads().templates().size(), 1U);
  EXPECT_TRUE(holds(findings("duplicate"), "at (50, 0): the 'B' segment from (100, 0) to (0, 0)"));
}

TEST_F(SageFindings, EndsThatNearlyMeetAreReportedOnce) {
  map.road("A", {{0, 0}, {100, 0}}).road("A", {{100.5F, 0}, {200, 0}}).road("B", {{200.5F, 0}, {300, 0}});
  EXPECT_EQ(findings("near_miss"),
            "at (100, 0): an end of 'A' misses the point at (100.5, 0) by 0.5, so they are not connected; snap them "
            "together\n");
  EXPECT_EQ(findings("near_miss", {{"near_miss", 0.4}}), "");
}

TEST_F(SageFindings, FiveArmsGetNoCrossing) {
  map.star("A", {300, 300}, {0, 72, 144, 216, 288});
  EXPECT_TRUE(holds(findings("many_arms"), "at (300, 300): 5 arms of 'A' meet"));
  EXPECT_EQ(roads().count("pieces"), 5U);
}

TEST_F(SageFindings, AZeroLengthSegmentIsNamedWhereItIsTheCause) {
  const std::string cause = "at (300, 300): a zero-length segment of 'A' ";
  for (const auto& [angles, effect] : std::vector<std::pair<std::vector<float>, std::string>>{
           {{90}, "makes a mitred corner"},
           {{90, 270}, "adds an arm to the 2 that can be seen, so a crossing of 3 is built"},
           {{90, 180, 270}, "adds an arm to the 3 that can be seen, so a crossing of 4 is built"},
           {{45, 135, 225, 315}, "adds an arm to the 4 that can be seen, so the crossing is not built"}}) {
    map = MapWriter().star("A", {300, 300}, angles).road("A", {{300, 300}, {300, 300}});
    EXPECT_TRUE(holds(findings(angles.size() == 4 ? "many_arms" : "zero_length"), cause + effect));
    EXPECT_EQ(roads().findings().size(), 1U) << effect;
  }
  map.star("A", {300, 300}, {90});
  EXPECT_TRUE(holds(findings("many_arms"), "5 arms of 'A' and a zero-length segment meet"));
  map.road("A", {{300, 300}, {300, 300}}).road("A", {{0, 0}, {100, 0}}).road("A", {{101, 0}, {101, 0}});
  EXPECT_TRUE(holds(findings("duplicate"), cause + "lies on an earlier one"));
  EXPECT_TRUE(holds(findings("zero_length"), "at (101, 0): a zero-length segment of 'A' lies 1 from another point"));
  EXPECT_EQ(findings("near_miss"), "");
}

TEST_F(SageFindings, ArmsThatCountAsOneBreakNoCrossing) {
  map.star("A", {300, 300}, {0, 90, 180, 270}).road("A", {{300, 300}, {300, 300}});
  EXPECT_EQ(roads({{"crossings", "gaps"}}).count("crossing_x"), 1U);
  EXPECT_TRUE(roads({{"crossings", "gaps"}}).findings().empty());
}

TEST_F(SageFindings, MessagesAreGroupedByCodeAndTemplateWithBrokenCrossingsFirst) {
  for (const float x : {0.0F, 20.0F, 40.0F, 60.0F, 80.0F, 100.0F}) map.road("Arrow", {{x, 0}, {x + 5, 0}, {x + 5, 5}});
  map.road("Street", {{0, 50}, {9, 50}, {9, 59}})
      .object("Street", {7, 8, 0x02})
      .star("Zed", {300, 300}, {0, 72, 144, 216, 288});
  const auto coded = [&](const Parameters& parameters) {
    const auto world = load_bytes(map.bytes(), parameters);
    Texts list;
    for (const Diagnostic& each : world.diagnostics()) {
      if (each.message.find("at (") != std::string::npos) list.push_back(to_string(each));
    }
    return list;
  };
  const Texts grouped = coded({});
  ASSERT_EQ(grouped.size(), 4U);
  EXPECT_TRUE(holds(grouped[0], "warning: at (300, 300): 5 arms of 'Zed'"));
  EXPECT_TRUE(grouped[1].ends_with("[stray_point]"));
  EXPECT_TRUE(holds(grouped[2], "note: at (9, 50): a broad curve of 'Street'"));
  EXPECT_TRUE(holds(grouped[3], "note: 6 times, first at (5, 0): a broad curve of 'Arrow'"));
  EXPECT_TRUE(grouped[3].ends_with("; also at (25, 0), (45, 0), (65, 0) and 2 more [mitre]"));
  EXPECT_EQ(coded({{"findings", "each"}}).size(), 9U);
  EXPECT_EQ(roads().findings().size(), 9U);
  EXPECT_EQ(roads().findings().front().code, "many_arms");
}

TEST_F(SageFindings, ACurveThatDoesNotFitSaysWhatItNeeds) {
  // A broad right angle takes 1.5 * 35 from each edge, and must leave 0.5.
  map.road("A", {{0, 0}, {200, 0}, {200, 52.9F}}).road("A", {{0, 300}, {200, 300}, {200, 353.1F}});
  EXPECT_EQ(findings("mitre"),
            "at (200, 0): a broad curve of 'A' needs 53 of each segment and has 52.9, so it falls back to a mitre\n");
}

TEST_F(SageFindings, MorePiecesThanTheGameDrawsIsAWarningForGeneralsOnly) {
  map.road("A", {{0, 0}, {200, 0}, {200, 200}});
  EXPECT_EQ(findings("over_limit", {{"max_pieces", 5}}), "");
  EXPECT_TRUE(holds(messages(load_bytes(map.bytes(), {{"max_pieces", 4}})), "warning: at ("));
  EXPECT_TRUE(holds(findings("over_limit", {{"max_pieces", 4}}), "has 5 road pieces, but Zero Hour draws only 4"));
  map.version = 6;
  EXPECT_EQ(roads({{"max_pieces", 4}}).findings().at(0).severity, Severity::note);
}

TEST_F(SageFindings, APointThatIsNowhereIsLeftOutWithAWarning) {
  map.road("A", {{5, 6}, {std::nanf(""), 0}}).road("A", {{0, 3e30F}, {0, 0}}).bridge("B", {HUGE_VALF, 0}, {1, 1});
  EXPECT_TRUE(roads().edges().empty());
  EXPECT_TRUE(roads().bridges().empty());
  EXPECT_TRUE(
      holds(messages(load_bytes(map.bytes())), "warning: 2 times, first at (5, 6): 'A' has a point at (nan, 0)"));
}

}  // namespace
}  // namespace wayside::testing
