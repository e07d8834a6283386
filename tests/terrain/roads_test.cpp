#include <gtest/gtest.h>

#include <wayside/road_spans.hpp>
#include <wayside/testing.hpp>

namespace wayside {
namespace {

// Nodes 0, 3 and 4 are joined, as are 1 and 2. Node 5 is alone.
RoadsData network() {
  RoadsData data{.templates{{"lane", 4}, {"highway", 14}}, .nodes = std::vector<Vec3d>(6)};
  data.add_edge(4, 3, 1, std::vector<Vec3d>{{0, 0, 0}, {1, 0, 0}});
  data.add_edge(2, 1, 0, std::vector<Vec3d>{{2, 0, 0}, {3, 0, 0}, {4, 0, 0}});
  data.add_edge(0, 4, 0, std::vector<Vec3d>{{5, 0, 0}, {6, 0, 0}});
  data.bridges = {{"iron", {1, 2, 3}, {4, 5, 6}, 9}};
  data.findings = {{"gap", Severity::warning, {7, 8, 9}, "mind the gap"}};
  data.counts = {{"flipped", 3}};
  return data;
}

TEST(RoadsLayer, ReadsBackWhatItWasMadeOf) {
  testing::TestHost host;
  const RoadsData data = network();
  const Roads roads = *make_roads(host, data);
  EXPECT_EQ(roads.templates(), data.templates);
  EXPECT_EQ(roads.bridges(), data.bridges);
  EXPECT_EQ(roads.findings(), data.findings);
  EXPECT_EQ(roads.count("flipped"), 3U);
  EXPECT_FALSE(roads.count("caps"));
  const auto line = roads.center_line(roads.edges()[1]);
  EXPECT_EQ(std::vector(line.begin(), line.end()), (std::vector<Vec3d>{{2, 0, 0}, {3, 0, 0}, {4, 0, 0}}));
}

TEST(RoadsLayer, ComponentsAreNumberedByTheirFirstNodes) {
  testing::TestHost host;
  const Roads roads = *make_roads(host, network());
  EXPECT_EQ(roads.components(), (std::vector<std::uint32_t>{0, 1, 1, 0, 0, 2}));
  EXPECT_EQ(roads.component_count(), 3U);
  EXPECT_EQ(make_roads(host, {})->component_count(), 0U);
}

TEST(RoadsLayer, SealingRefusesWhatAReaderCouldNotTrust) {
  testing::TestHost host;
  const auto status_after = [&](void (*spoil)(RoadsData&)) {
    RoadsData data = network();
    spoil(data);
    return make_roads(host, data).status();
  };
  EXPECT_EQ(status_after([](RoadsData& data) { data.edges[0].end = 6; }), Status::invalid);
  EXPECT_EQ(status_after([](RoadsData& data) { data.edges[0].road_template = 2; }), Status::invalid);
  EXPECT_EQ(status_after([](RoadsData& data) { data.edges[0].point_count = 1; }), Status::invalid);
  EXPECT_EQ(status_after([](RoadsData& data) { data.edges[2].first_point = UINT32_MAX; }), Status::invalid);
  EXPECT_EQ(status_after([](RoadsData& data) { data.templates[0].width = 0; }), Status::invalid);
  EXPECT_EQ(status_after([](RoadsData& data) { data.points[0].y = std::nan(""); }), Status::invalid);
  for (const char* array : {"template.width", "bridge.ends", "finding.message", "finding.position", "count.value"}) {
    EXPECT_EQ(Builder(host, *make_roads(host, network())).remove(array).seal().status(), Status::invalid) << array;
  }
}

TEST(RoadsLayer, SpansLieInOrderWithinTheirEdges) {
  testing::TestHost host;
  const auto with = [&](const std::vector<RoadSpan>& spans) {
    return Builder(host, *make_roads(host, network())).copy("edge_spans", spans).seal<Roads>();
  };
  const RoadSpan first{1, SpanKind::bridge, 0, 1};
  const RoadSpan second{1, SpanKind::tunnel, 1, 2};
  const Roads roads = *with({first, second});
  EXPECT_EQ(std::vector(road_spans(roads).begin(), road_spans(roads).end()), (std::vector{first, second}));
  EXPECT_EQ(with({second, first}).status(), Status::invalid);
  EXPECT_EQ(with({{1, SpanKind::bridge, 0, 2}, second}).status(), Status::invalid);
  EXPECT_EQ(with({{3, SpanKind::bridge, 0, 1}}).status(), Status::invalid);
  EXPECT_EQ(with({{0, SpanKind::bridge, 0, 2}}).status(), Status::invalid);
  EXPECT_EQ(with({{0, SpanKind::bridge, 1, 1}}).status(), Status::invalid);
  EXPECT_EQ(Builder(host, roads).value("edge_spans", std::array{0U, 2U, 0U, 1U}).seal().status(), Status::invalid);
}

}  // namespace
}  // namespace wayside
