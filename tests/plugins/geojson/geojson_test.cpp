// tests/gis/run holds the same output to GDAL's reader.
#include <numbers>
#include <sstream>

#include <gmock/gmock.h>

#include <wayside/lanes.hpp>
#include <wayside/railway.hpp>
#include <wayside/road_spans.hpp>
#include <wayside/sdk/georeference.hpp>
#include <wayside/testing.hpp>
#include <wayside/tubes.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class GeoJsonExport : public ::testing::Test {
 protected:
  Outcome<void> save(const std::vector<Content>& layers) {
    return host.save({.source = "out.geojson", .input = *make_world(host, {.layers = layers})});
  }
  /// The line of each feature.
  Texts features(const std::vector<Content>& layers) {
    save(layers).value();
    std::istringstream text(host.read("out.geojson"));
    Texts lines;
    for (std::string line; std::getline(text, line);) lines.push_back(line);
    return {lines.begin() + 1, lines.end() - 1};
  }
  Roads read_back(const Parameters& parameters = {}) {
    const auto roads = host.load<Roads>({.source = "out.geojson", .parameters = parameters}, {.cache = false});
    EXPECT_THAT(messages(roads), Not(HasSubstr("warning")));
    return *roads;
  }

  Roads road(const std::vector<Vec3d>& line, const RoadTemplate& kind = {"lane", 5}) {
    RoadsData data{.templates = {kind}, .nodes = {line.front(), line.back()}};
    data.add_edge(0, 1, 0, line);
    return *make_roads(host, data);
  }
  /// 11 x 11 samples at a height of 3, 100 m apart. A sample is `step` of the coordinates.
  Heightfield terrain(Vec2d first, double step, bool knows_degrees = true) {
    const HeightGrid grid{11, 11, 100, 100};
    Builder ground(host, *make_heightfield(host, grid, std::vector<float>(grid.size(), 3)));
    sdk::Georeference place = sdk::georeference_of_grid(grid, first, {step, 0}, {0, -step});
    if (step < 1 && knows_degrees) place.degrees = sdk::lattice_coordinates(place, 2);
    if (!knows_degrees) place.system = R"(GEOGCS["Mars 2000"])";
    return *sdk::set_georeference(ground, place).seal<Heightfield>();
  }

  TestHost host;
};

TEST_F(GeoJsonExport, PositionsAreLongitudeLatitudeAndHeightWhereTheTerrainHasThem) {
  EXPECT_THAT(features({road({{0, 1.5, 0}, {250, 2, 1000}}), terrain({7, 45}, 0.001)}),
              ElementsAre(R"({"type": "Feature", "properties": {"kind": "road", "template": "lane", )"
                          R"("highway": "lane", "width": 5, "edge": 0}, "geometry": {"type": "LineString", )"
                          R"("coordinates": [[7, 45, 1.5], [7.0025, 44.99, 2]]}})"));
  EXPECT_THAT(host.read("out.geojson"), Not(HasSubstr("crs")));
}

TEST_F(GeoJsonExport, OtherwiseTheyAreTheTerrainsCoordinatesOrMetresEastAndNorth) {
  const Roads roads = road({{0, 0, 0}, {1, 0, 0.5}});
  EXPECT_THAT(features({terrain({5000, 9000}, 100), roads}), ElementsAre(HasSubstr("[5001, 8999.5, 0]")));
  EXPECT_THAT(features({roads}), ElementsAre(HasSubstr("[[0, 0, 0], [1, -0.5, 0]]")));
  // So small a drawing would pass for degrees, but for its "crs".
  EXPECT_THAT(read_back().nodes(), ElementsAre(Vec3d{0, 0, 0}, Vec3d{1, 0, 0.5}));
}

TEST_F(GeoJsonExport, RoadsLoadBackToTheirPlaceOnAnyTerrain) {
  const Roads roads = road({{10, 4, 20}, {400, 5, 310.5}, {900.25, 6, 800}});
  for (const Heightfield& ground :
       {terrain({-71, -33}, 0.001), terrain({5000, 9000}, 100), terrain({0, 0}, 1), terrain({20, 10}, 0.001, false)}) {
    save({ground, roads}).value();
    const Roads back = read_back({{"terrain", ground}});
    ASSERT_EQ(back.array<Vec3d>("points").size(), 3U);
    for (std::size_t i = 0; i < 3; ++i) {
      EXPECT_LT(length(back.array<Vec3d>("points")[i] - roads.array<Vec3d>("points")[i]), 0.002);
    }
  }
}

TEST_F(GeoJsonExport, TheGraphItsWidthsAndItsLanesLoadBack) {
  host.write("in.geojson", R"({"type": "FeatureCollection", "features": [
    {"type": "Feature", "properties": {"highway": "primary", "lanes": 3, "width": 11},
     "geometry": {"type": "LineString", "coordinates": [[7, 45], [7.001, 45], [7.002, 45]]}},
    {"type": "Feature", "properties": {"highway": "primary", "oneway": "-1", "bridge": "yes"},
     "geometry": {"type": "LineString", "coordinates": [[7.001, 45], [7.001, 45.001]]}},
    {"type": "Feature", "properties": {"highway": "footway"},
     "geometry": {"type": "LineString", "coordinates": [[7, 45], [7, 45.001]]}},
    {"type": "Feature", "properties": {"highway": "footway", "width": 3},
     "geometry": {"type": "LineString", "coordinates": [[7.002, 45], [7.002, 45.001]]}}]})");
  const Roads roads = *host.load<Roads>({.source = "in.geojson"});
  EXPECT_THAT(features({roads}).front(), HasSubstr("[[7, 45, 0], [7.001, 45, 0]]"));
  const Roads back = read_back();
  EXPECT_TRUE(std::ranges::equal(back.edges(), roads.edges()));
  EXPECT_EQ(back.templates(), roads.templates());
  EXPECT_THAT(back.array<LaneCounts>("template.lane_counts"),
              ElementsAre(LaneCounts{2, 1}, LaneCounts{0, 1}, LaneCounts{}, LaneCounts{}));
  EXPECT_THAT(road_spans(back), ElementsAre(RoadSpan{2, SpanKind::bridge, 0, 1}));
}

TEST_F(GeoJsonExport, LanesThatWereFittedToTheWidthAreCounted) {
  const Roads wide = road({{0, 0, 0}, {500, 0, 0}}, {"avenue", 14});
  EXPECT_THAT(features({*host.generate({.kind = "lanes", .parameters = {{"roads", wide}}})}),
              ElementsAre(HasSubstr(R"("oneway": "no", "lanes": 4, "lanes:forward": 2, "lanes:backward": 2)")));
}

TEST_F(GeoJsonExport, AnEdgeIsSplitAtItsBridgesAndTunnels) {
  Builder roads(host, road({{0, 0, 0}, {100, 0, 0}, {200, 0, 0}, {300, 0, 0}, {400, 0, 0}}));
  roads.copy("edge_spans", std::array{RoadSpan{0, SpanKind::bridge, 1, 2}, RoadSpan{0, SpanKind::tunnel, 2, 4}});
  EXPECT_THAT(
      features({*roads.seal()}),
      ElementsAre(AllOf(HasSubstr(R"("edge": 0})"), HasSubstr("[[0, 0, 0], [100, 0, 0]]")),
                  AllOf(HasSubstr(R"("bridge": "yes")"), HasSubstr("[[100, 0, 0], [200, 0, 0]]")),
                  AllOf(HasSubstr(R"("tunnel": "yes")"), HasSubstr("[[200, 0, 0], [300, 0, 0], [400, 0, 0]]"))));
  EXPECT_EQ(read_back().component_count(), 1U);
}

TEST_F(GeoJsonExport, ALineIsCutAtThe180thMeridian) {
  const Heightfield ground = terrain({179.995, 10}, 0.001);
  EXPECT_THAT(features({ground, road({{0, 0, 0}, {1000, 8, 200}})}),
              ElementsAre(HasSubstr("[[179.995, 10, 0], [180, 9.999, 4]]"),
                          HasSubstr("[[-180, 9.999, 4], [-179.995, 9.998, 8]]")));
  EXPECT_EQ(read_back({{"terrain", ground}}).component_count(), 1U);
}

TEST_F(GeoJsonExport, APointPastThePoleIsAnError) {
  EXPECT_THAT(messages(save({terrain({7, 45}, 0.001), road({{0, 0, 0}, {0, 0, -5e6}})})),
              HasSubstr("x 0, z -5000000 lies too far from the terrain"));
}

TEST_F(GeoJsonExport, APointThatOverflowsIsAnErrorAndNeverNull) {
  RailwayData data;
  data.rails[0] = {{.start = 0, .end = 100, .origin = {0, 0, -1.7e308}, .run = 1e308}};
  EXPECT_THAT(messages(save({*make_railway(host, data)})), HasSubstr("too far away for its position to be a number"));
}

TEST_F(GeoJsonExport, ARailIsOneLineForEachRunAndStationsArePoints) {
  RailwayData data{.end = 300, .stations = {{.name = "\"Caf\xE9\"\n\\", .track_position = 50}}};
  data.rails[0] = {{.start = 0, .end = 100, .run = 100},
                   {.start = 100, .end = 400, .origin = {0, 0, -100}, .run = 300}};
  data.rails[2] = {{.start = 0, .end = 25, .origin = {4, 0, 0}, .run = 25},
                   {.start = 75, .end = 100, .origin = {4, 0, -75}, .run = 25, .rise = 1}};
  EXPECT_THAT(
      features({*make_railway(host, data)}),
      ElementsAre(AllOf(HasSubstr(R"("rail": 0, "gauge": 1435, "start": 0, "end": 300)"),
                        HasSubstr("[[0, 0, 0], [0, 100, 0], [0, 300, 0]]")),
                  HasSubstr("[[4, 0, 0], [4, 25, 0]]"), HasSubstr("[[4, 75, 0], [4, 100, 1]]"),
                  AllOf(HasSubstr(R"("name": "\"Café\"\n\\")"), HasSubstr(R"("Point", "coordinates": [0, 50, 0])"))));
}

TEST_F(GeoJsonExport, ACurveIsFollowedToACentimetre) {
  constexpr double radius = 200;
  constexpr double quarter = std::numbers::pi / 2;
  RailwayData data;
  data.rails[0] = {{.start = 0, .end = radius * quarter, .turn = quarter, .run = radius * quarter}};
  const std::string line = features({*make_railway(host, data)}).front();
  std::istringstream positions(line.substr(line.find("[[") + 1));
  std::vector<Vec2d> points;
  Vec3d read;
  for (char mark = 0; positions >> mark >> read.x >> mark >> read.y >> mark >> read.z >> mark >> mark;) {
    points.push_back({read.x, read.y});
  }
  EXPECT_EQ(points.back(), (Vec2d{radius, radius}));
  for (std::size_t i = 1; i < points.size(); ++i) {
    EXPECT_NEAR(length((points[i - 1] + points[i]) / 2.0 - Vec2d{radius, 0}), radius, 0.011);
  }
  data.rails[0] = {{.start = 0, .end = 1e8, .turn = 1e8, .run = 1e8}};
  EXPECT_THAT(messages(save({*make_railway(host, data)})), HasSubstr("points of track"));
}

TEST_F(GeoJsonExport, TubesWithARouteAreLinesAndAreNotTakenForRoads) {
  const std::array tubes{
      *make_tube(host, {.state = TubeState::found, .length = 5, .center_line = {{0, 4, 0}, {100, 4, 0}}}),
      *make_tube(host, {}), *make_tube(host, {.state = TubeState::partial, .cells = {{1, 1}, {2, 2}}})};
  const std::vector<Content> layers{terrain({7, 45}, 0.001), *make_tubes(host, tubes), road({{0, 0, 0}, {9, 0, 0}})};
  EXPECT_THAT(features(layers), ElementsAre(HasSubstr(R"("tube": 0, "length": 5, "state": "found")"),
                                            AllOf(HasSubstr(R"("tube": 2, "length": 0, "state": "partial")"),
                                                  HasSubstr("[[7.001, 44.999, 3], [7.002, 44.998, 3]]")),
                                            HasSubstr(R"("kind": "road")")));
  EXPECT_THAT(messages(save(layers)), HasSubstr("1 of the 3 tubes have no route"));
  EXPECT_EQ(read_back().edges().size(), 1U);
}

TEST_F(GeoJsonExport, EdgesAndTubesAreNumberedThroughAllLayers) {
  const Roads roads = road({{0, 0, 0}, {9, 0, 0}});
  const std::array one{*make_tube(host, {.state = TubeState::found, .center_line = {{0, 4, 0}, {100, 4, 0}}})};
  const Tubes tubes = *make_tubes(host, one);
  EXPECT_THAT(features({roads, tubes, roads, tubes}),
              ElementsAre(HasSubstr(R"("edge": 0)"), HasSubstr(R"("tube": 0)"), HasSubstr(R"("edge": 1)"),
                          HasSubstr(R"("tube": 1)")));
}

TEST_F(GeoJsonExport, TheFileIsHeldToItsLimitBeforeTrackIsTraced) {
  RailwayData data;
  data.rails[0] = {{.start = 0, .end = 1e6, .turn = 1e6, .run = 1e6}};
  host.configure({.limits = {.file_bytes = 100'000}});
  EXPECT_THAT(messages(save({*make_railway(host, data)})), HasSubstr("bytes of GeoJSON"));
  const Roads wordy = road({{0, 0, 0}, {9, 0, 0}}, {std::string(60'000, 'n'), 5});
  EXPECT_THAT(messages(save({wordy})), HasSubstr("bytes of GeoJSON"));
}

TEST_F(GeoJsonExport, AWorldWithNothingToWriteSaysSo) {
  EXPECT_THAT(messages(save({terrain({7, 45}, 0.001)})), HasSubstr("the world has no roads, railway or tubes"));
}

}  // namespace
}  // namespace wayside::testing
