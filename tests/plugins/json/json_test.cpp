// The report's keys are a promise to scripts, so these tests spell them out.
#include <gmock/gmock.h>

#include <wayside/heightfield.hpp>
#include <wayside/object.hpp>
#include <wayside/testing.hpp>
#include <wayside/water_routes.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

class JsonExport : public ::testing::Test {
 protected:
  Outcome<Bytes> encode(const Content& content) { return host.encode({.source = "out.json", .input = content}); }
  std::string text(const Content& content) { return std::string(encode(content)->chars()); }

  Reference triangle(const std::string& source) {
    const MeshData mesh{.positions = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}, .triangles = {{0, 1, 2}}};
    return *make_reference(host, *make_object(host, mesh), source);
  }

  /// Two islands of one cell, with `sea` cells between them.
  TerritoryMap islands(std::uint32_t sea) {
    TerritoryMapData data{.grid = {.width = sea + 2, .height = 1}, .territories = {{"west"}, {"east"}}};
    data.cells.assign(sea + 2, TerritoryMap::water);
    data.cells.front() = 0;
    data.cells.back() = 1;
    return *make_territory_map(host, data);
  }
  WaterRoutes ferry(const TerritoryMap& map) {
    return *make_water_routes(host, {.map = map, .routes = {{0, 1, 0, 3}}, .cells = {{0, 0}, {1, 0}, {2, 0}}});
  }

  TestHost host;
};

TEST_F(JsonExport, NamesStayText) {
  const Placement placed{triangle("/a\"}\x1B\n<b>\xFF\u99C5"), Transform::translation({1, -0.0, 2.5})};
  EXPECT_THAT(text(*make_world(host, {.placements = {placed}})),
              ::testing::EndsWith(R"("placements":[{"object":"/a\"}\u001b\n<b>)"
                                  "\uFFFD\u99C5"
                                  R"(","position":[1.0,0.0,2.5],"role":"scenery"}]})"
                                  "\n"));
}

TEST_F(JsonExport, AMapUnderWaterRoutesIsCountedOnceWithItsContinentsAfterRouting) {
  const std::string report = text(*make_world(host, {.layers = {islands(1), ferry(islands(1))}}));
  EXPECT_THAT(report, HasSubstr(R"("summary":{"placements":0,"width":3,"height":1,"territories":2,"continents":1,)"
                                R"("water_routes":1,"far_pairs":0})"));
  EXPECT_THAT(report, HasSubstr(R"("territories":[{"name":"west","area":1,"continent":0,"neighbors":[1]},)"
                                R"({"name":"east","area":1,"continent":0,"neighbors":[0]}])"));
  EXPECT_THAT(report, HasSubstr(R"("water_routes":[{"from":0,"to":1,"level":0,"shortcut":false,"locked":false,)"
                                R"("waypoints":"0,0 2,0","cells":[[0,0],[1,0],[2,0]]}])"));
}

TEST_F(JsonExport, SeveralMapsAreNumberedOnAndTheGroundGivesTheSize) {
  HeightfieldBuilder ground(host, {2, 1, 5, 7});
  ground.heights()[0] = 4;
  ground.heights()[1] = Heightfield::no_data;
  const std::string report = text(*make_world(host, {.layers = {islands(2), ferry(islands(1)), *ground.seal()}}));
  EXPECT_THAT(report, HasSubstr(R"("width":2,"height":1,"cell_size":[5.0,7.0],"min":4.0,"max":4.0,"mean":4.0,)"
                                R"("nodata":1,"territories":4,"continents":3,)"));
  EXPECT_THAT(report, HasSubstr(R"({"name":"east","area":1,"continent":2,"neighbors":[2]}])"));
  EXPECT_THAT(report, HasSubstr(R"({"from":2,"to":3,)"));
}

TEST_F(JsonExport, AnObjectIsMeasuredWithAllThatItPlacesWithinTheLimit) {
  Builder builder(host, *make_object(host, MeshData()));
  const Object group = *set_placements(builder, std::vector(10, Placement{triangle("/a")})).seal<Object>();
  EXPECT_THAT(text(group), HasSubstr(R"("summary":{"triangles":10,"area":30.0,"min":[0.0,0.0,0.0],"max":[2.0,3.0,0.0],)"
                                     R"("textures":0,"animated":false})"));
  host.configure({.limits = {.vertices = 4}});
  EXPECT_THAT(messages(encode(group)), HasSubstr("limits.vertices"));
}

TEST_F(JsonExport, TheListsAreHeldToTheFileSizeLimit) {
  host.configure({.limits = {.file_bytes = 100}});
  EXPECT_THAT(messages(encode(*make_world(host, {.placements = std::vector(10, Placement{triangle("/a")})}))),
              HasSubstr("limits.file_bytes"));
  EXPECT_THAT(messages(encode(ferry(islands(1)))), HasSubstr("limits.file_bytes"));
}

}  // namespace
}  // namespace wayside::testing
