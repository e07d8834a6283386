#include <gmock/gmock.h>

#include <wayside/lane_map.hpp>
#include <wayside/road_spans.hpp>
#include <wayside/sdk/georeference.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string feature(const std::string& coordinates, const std::string& properties = "",
                    const std::string& type = "LineString") {
  return R"({"type": "Feature", "properties": {)" + properties + R"(}, "geometry": {"type": ")" + type +
         R"(", "coordinates": )" + coordinates + "}}";
}

/// Feature i is on line i + 2.
std::string collection(const Texts& features, const std::string& more = "") {
  std::string text = "{" + more + R"("type": "FeatureCollection", "features": [)";
  for (const std::string& each : features) text.append(&each == features.data() ? "\n" : ",\n").append(each);
  return text + "\n]}";
}

std::vector<Vec3d> points_of(const Roads& roads, std::size_t edge = 0) {
  const auto line = roads.center_line(roads.edges()[edge]);
  return {line.begin(), line.end()};
}

class GeoJson : public ::testing::Test {
 protected:
  Outcome<Roads> load(const std::string& text, const Parameters& parameters = {}) {
    host.write("a.geojson", text);
    return host.load<Roads>({.source = "a.geojson", .parameters = parameters});
  }
  Outcome<Roads> tagged(const std::string& properties) { return load(feature("[[0, 0], [500, 0]]", properties)); }

  /// 101 x 101 samples, 10 m apart, that rise by 0.05 to the east. A sample is `step` of the source's coordinates.
  Heightfield terrain(Vec2d first, double step) {
    const HeightGrid grid{101, 101, 10, 10};
    std::vector<float> heights(grid.size());
    for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = 0.5F * static_cast<float>(i % 101);
    Builder ground(host, *make_heightfield(host, grid, heights));
    if (step == 0) return *ground.seal<Heightfield>();
    sdk::Georeference place = sdk::georeference_of_grid(grid, first, {step, 0}, {0, -step});
    if (step < 1) place.degrees = sdk::lattice_coordinates(place, 2);
    return *sdk::set_georeference(ground, place).seal<Heightfield>();
  }

  TestHost host;
};

TEST_F(GeoJson, MetresRunEastAndNorthUnlessTheyAreWaysidesOwn) {
  const std::string text = feature("[[10, 200, 3], [300, 400, null]]");
  EXPECT_THAT(points_of(*load(text)), ElementsAre(Vec3d{10, 3, -200}, Vec3d{300, 0, -400}));
  EXPECT_THAT(points_of(*load(text, {{"coordinates", "xz"}})), ElementsAre(Vec3d{10, 3, 200}, Vec3d{300, 0, 400}));
  EXPECT_FALSE(sdk::georeference_of(*load(text)));
}

TEST_F(GeoJson, DegreesBecomeTrueMetresAndKeepTheirPlace) {
  // At 45 degrees on WGS 84, a degree of longitude is 78,847 m and one of latitude 111,132 m.
  const Roads roads = *load(feature("[[7, 45.005], [7.01, 44.995]]"));
  EXPECT_LT(length(roads.nodes()[1] - roads.nodes()[0] - Vec3d{788.47, 0, 1111.32}), 0.01);
  const Vec3d end = roads.nodes()[1];
  EXPECT_LT(length(*sdk::to_degrees(sdk::georeference_of(roads).value(), {end.x, end.z}) - Vec2d{7.01, 44.995}), 1e-9);
}

TEST_F(GeoJson, ALineMayCrossThe180thMeridian) {
  const Roads roads = *load(feature("[[179.995, 0], [-179.995, 0]]"));
  EXPECT_NEAR(roads.nodes()[1].x - roads.nodes()[0].x, 1113.19, 0.01);
}

TEST_F(GeoJson, WebMercatorIsNotTakenForTrueMetres) {
  // It has twice the true scale at 60 degrees north, on its sphere.
  const Roads roads = *load(collection({feature("[[0, 8399737.89], [2000, 8399737.89]]")},
                                       R"("crs": {"properties": {"name": "urn:ogc:def:crs:EPSG::3857"}},)"));
  EXPECT_NEAR(roads.nodes()[1].x - roads.nodes()[0].x, 1000, 3);
}

TEST_F(GeoJson, ATerrainPlacesDegreesAndItsOwnProjectionAndGivesHeights) {
  for (const auto& [ground, line] : {std::pair(terrain({1, 43}, 0.0001), "[[1.002, 42.997], [1.009, 42.995, 7]]"),
                                     std::pair(terrain({4e5, 47e5}, 10), "[[400200, 4699700], [400900, 4699500, 7]]"),
                                     std::pair(terrain({}, 0), "[[200, -300], [900, -500, 7]]")}) {
    const auto roads = load(feature(line), {{"terrain", ground}});
    ASSERT_EQ(messages(roads), "");
    EXPECT_LT(length(roads->nodes()[0] - Vec3d{200, 10, 300}), 1e-6);
    EXPECT_LT(length(roads->nodes()[1] - Vec3d{900, 7, 500}), 1e-6);
  }
}

TEST_F(GeoJson, LinesThatMissTheTerrainAreReported) {
  const Parameters placed{{"terrain", terrain({1, 43}, 0.0001)}};
  const Parameters plain{{"terrain", terrain({}, 0)}};
  EXPECT_THAT(messages(load(feature("[[42.997, 1.002], [42.995, 1.009]]"), placed)), HasSubstr("longitude first"));
  EXPECT_THAT(messages(load(feature("[[1.002, 42.997], [1.1, 42.995]]"), placed)),
              HasSubstr("warning: 1 of the 2 positions lie outside 'terrain'"));
  EXPECT_THAT(messages(load(feature("[[1.002, 42.997], [1.1, 42.995]]"), plain)), HasSubstr("where on Earth"));
  EXPECT_THAT(messages(load(feature("[[200, 300], [900, 500]]"), plain)), HasSubstr("coordinates=xz"));
}

TEST_F(GeoJson, AmbiguousCoordinatesAreNotGuessed) {
  const std::string drawing = feature("[[0, 0], [80, 30]]");
  EXPECT_THAT(messages(load(drawing)), HasSubstr("set 'coordinates' to metres, xz or degrees"));
  EXPECT_EQ(load(drawing, {{"coordinates", "metres"}})->nodes()[1], (Vec3d{80, 0, -30}));
  EXPECT_THAT(messages(load(feature("[[35.68, 139.76], [35.69, 139.77]]"))), HasSubstr("longitude first"));
}

TEST_F(GeoJson, LinesMeetOnlyWhereTheyShareAPosition) {
  const Roads roads =
      *load(collection({feature("[[0, 0], [100, 0], [100, 0], [200, 0], [400, 0]]"),
                        feature("[[[200, 0], [200, 300]], [[300, -90], [300, 90]]]", "", "MultiLineString"),
                        feature("[[50, 50], [50, 50]]")}));
  EXPECT_EQ(roads.edges().size(), 5U);
  EXPECT_EQ(roads.component_count(), 3U);
  EXPECT_THAT(points_of(roads), ElementsAre(Vec3d{0, 0, 0}, Vec3d{100, 0, 0}, Vec3d{200, 0, 0}));
  EXPECT_THAT(points_of(roads, 4), ElementsAre(Vec3d{50, 0, -50}, Vec3d{50, 0, -50}));
}

TEST_F(GeoJson, PropertiesGiveWidthsAndLanes) {
  struct Case {
    const char* properties;
    double width;
    LaneCounts lanes;
  };
  for (const auto& [properties, width, lanes] :
       std::initializer_list<Case>{{"", 7, {1, 1}},
                                   {R"("width": 5.5, "lanes": null, "oneway": false)", 5.5, {1, 1}},
                                   {R"("WIDTH": "9 m", "LANES": 3.0)", 9, {2, 1}},
                                   {R"("width": "20'6\"")", 6.2484, {1, 1}},
                                   {R"("lanes": "1")", 3.5, {1, 1}},
                                   {R"("lanes": "4", "lanes:backward": "3")", 14, {1, 3}},
                                   {R"("lanes": ["2", "3"], "oneway": true)", 7, {2, 0}},
                                   {R"("oneway": "-1")", 3.5, {0, 1}},
                                   {R"("highway": "motorway")", 7, {2, 0}},
                                   {R"("junction": "roundabout")", 3.5, {1, 0}},
                                   {R"("highway": "footway")", 2, {0, 0}},
                                   {R"("fclass": "primary", "oneway": "F")", 3.5, {1, 0}},
                                   {R"("fclass": "primary", "oneway": "B")", 7, {1, 1}},
                                   {R"("tags": {"oneway": "yes", "lanes": "3"})", 10.5, {3, 0}},
                                   {R"("other_tags": "\"lanes\"=>\"3\",\"oneway\"=>\"yes\"")", 10.5, {3, 0}}}) {
    SCOPED_TRACE(properties);
    const auto roads = tagged(properties);
    ASSERT_EQ(messages(roads), "");
    EXPECT_NEAR(roads->templates()[0].width, width, 1e-9);
    EXPECT_EQ(roads->value<LaneCounts>("template.lane_counts"), lanes);
  }
}

TEST_F(GeoJson, APropertyThatMakesNoSenseIsIgnoredWithAWarning) {
  for (const char* properties : {R"("width": "7,5")", R"("width": -3)", R"("lanes": "2;3")", R"("oneway": "up")"}) {
    const auto roads = load(collection({feature("[[0, 0], [500, 0]]", properties)}));
    EXPECT_THAT(messages(roads), HasSubstr("a.geojson:2: warning: '")) << properties;
    EXPECT_EQ(roads->templates()[0].width, 7);
  }
}

TEST_F(GeoJson, BridgesAndTunnelsBecomeSpans) {
  const Roads roads = *load(collection({feature("[[0, 0], [300, 0]]", R"("bridge": "no", "tunnel": "F")"),
                                        feature("[[300, 0], [350, 0], [400, 0]]", R"("bridge": "viaduct")"),
                                        feature("[[400, 0], [500, 0]]", R"("tunnel": true)")}));
  EXPECT_THAT(std::vector(road_spans(roads).begin(), road_spans(roads).end()),
              ElementsAre(RoadSpan{1, SpanKind::bridge, 0, 2}, RoadSpan{2, SpanKind::tunnel, 0, 1}));
  EXPECT_EQ(roads.templates().size(), 1U);
}

TEST_F(GeoJson, WhatIsNoRoadIsLeftOutWithANote) {
  const Texts others{feature("[5, 5]", "", "Point"), feature("[[0, 9], [500, 9]]", R"("waterway": "stream")"),
                     R"({"type": "Feature", "geometry": null, "properties": null})", feature("[]")};
  Texts all = others;
  all.push_back(feature("[[0, 0], [500, 0]]"));
  const auto roads = load(collection(all));
  EXPECT_EQ(roads->edges().size(), 1U);
  EXPECT_THAT(messages(roads), HasSubstr("note: these features are left out: 1 of type Point, 1 tagged as"));
  EXPECT_THAT(messages(load(collection(others))), HasSubstr("error: it has no LineString"));
}

TEST_F(GeoJson, AMistakeIsReportedWithItsLine) {
  for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {feature("[[0, 0] [500, 0]]"), "this is not valid JSON"},
           {feature("[[0, 0], [\"500\", 0]]"), "a coordinate must be a number"},
           {feature("[[0, 0], [500]]"), "a position needs 2 numbers"},
           {feature("[[0, 0], [1e300, 0]]"), "a coordinate may be at most"},
           {feature("[0, 0]"), "a line's coordinates must be a list of positions"},
           {feature("[[[0, 0], [500, 0]]]"), "this position holds a list"},
           {feature("null"), "a LineString needs a list for 'coordinates'"},
           {feature("[]", "", "Linestring"), "'Linestring' is no type of GeoJSON; did you mean 'LineString'?"},
           {"7", "a GeoJSON object must be a JSON object"},
           {"{}", "this is not GeoJSON"}}) {
    EXPECT_THAT(messages(load(collection({feature("[[0, 0], [500, 0]]"), text}))),
                HasSubstr("a.geojson:3: error: " + cause));
  }
}

TEST_F(GeoJson, DeepAndLargeFilesAreRefused) {
  std::string deep = feature("[[0, 0], [500, 0]]");
  for (int i = 0; i < 40; ++i) deep = collection({deep});
  EXPECT_THAT(messages(load(deep)), HasSubstr("more than 32 deep"));
  host.configure({.limits = {.vertices = 2}});
  EXPECT_THAT(messages(load(feature("[[0, 0], [500, 0], [600, 0]]"))), HasSubstr("3 positions are over the limit"));
}

TEST_F(GeoJson, AFileNamedJsonIsTakenOnlyIfItIsGeoJson) {
  host.write("a.json", "\xEF\xBB\xBF" + collection({feature("[[0, 0], [500, 0]]")}));
  host.write("b.json", R"({"type": "world"})");
  EXPECT_TRUE(host.load("a.json")->is("roads"));
  EXPECT_FALSE(host.probe({.source = "b.json"}));
}

TEST_F(GeoJson, LinesInDegreesArePavedOnATerrainAndDriven) {
  host.write("a.geojson", collection({feature("[[1.001, 42.995], [1.005, 42.995], [1.009, 42.995]]"),
                                      feature("[[1.005, 42.995], [1.005, 42.999]]", R"("oneway": "yes")")}));
  const World paved = *host.generate<World>(
      {.kind = "paving", .parameters = {{"roads", "a.geojson"}, {"terrain", terrain({1, 43}, 0.0001)}}});
  const LaneMap map(*host.generate({.kind = "lanes", .parameters = {{"roads", paved}}}));
  const LanePoint west = *map.nearest({200, 10, 502});
  const LanePoint north = *map.nearest({500, 25, 200});
  EXPECT_LT(west.distance + north.distance, 3);
  EXPECT_NEAR(map.route(west, north).value().length, 600, 10);
  EXPECT_FALSE(map.route(north, west));
}

}  // namespace
}  // namespace wayside::testing
