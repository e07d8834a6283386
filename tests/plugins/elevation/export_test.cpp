// Heightfields written by elevation and heightmap, and loaded again. tests/gis/run holds the same files to GDAL's
// tools.
#include <gmock/gmock.h>

#include <wayside/sdk/georeference.hpp>
#include <wayside/testing.hpp>
#include <wayside/texture.hpp>
#include <wayside/world.hpp>

#include "support/binary.hpp"
#include "support/paths.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::NanSensitiveFloatNear;
using ::testing::Pointwise;

HostOptions lacking_gdal() {
  return {.plugin_folders = {(build_folder() / "tests/libraries/elevation-without-gdal").string()}};
}

class HeightExport : public ::testing::Test {
 protected:
  explicit HeightExport(HostOptions options = {}) : host(std::move(options)) {}

  Heightfield field(const HeightGrid& grid, const std::vector<float>& heights) {
    return *make_heightfield(host, grid, heights);
  }
  /// 3 x 2 samples under a .prj.
  Heightfield surveyed(const std::string& projection, const std::string& placing) {
    host.write("in.prj", projection);
    host.write("in.asc", "ncols 3\nnrows 2\n" + placing + "\n1 2 -9999\n4 5 600\n");
    return *host.load<Heightfield>({.source = "in.asc"});
  }
  Outcome<void> save(const std::string& name, const Content& content, const Parameters& parameters = {}) {
    return host.save({.source = name, .parameters = parameters, .input = content});
  }
  Outcome<Heightfield> load(const std::string& name, const Parameters& parameters = {}) {
    return host.load<Heightfield>({.source = name, .parameters = parameters}, {.cache = false});
  }
  Heightfield again(const std::string& name, const Content& content, const Parameters& parameters = {}) {
    save(name, content).value();
    const auto loaded = load(name, parameters);
    EXPECT_EQ(messages(loaded), "");
    return *loaded;
  }
  static Vec2d degrees_at(const Heightfield& ground, double column, double row) {
    return sdk::to_degrees(sdk::georeference_of(ground).value(), {ground.grid().x(column), ground.grid().z(row)})
        .value();
  }
  void expect_same_on_earth(const std::string& name, const Heightfield& ground) {
    const Heightfield back = again(name, ground);
    EXPECT_THAT(back.heights(), Pointwise(NanSensitiveFloatNear(0.01F), ground.heights()));
    EXPECT_NEAR(back.grid().cell_x, ground.grid().cell_x, 1e-6);
    EXPECT_NEAR(back.grid().cell_z, ground.grid().cell_z, 1e-6);
    EXPECT_LT(length(degrees_at(back, 0, 0) - degrees_at(ground, 0, 0)), 1e-9);
    EXPECT_LT(length(degrees_at(back, 2, 1) - degrees_at(ground, 2, 1)), 1e-9);
  }

  static constexpr float none = Heightfield::no_data;
  TestHost host;
  std::string wgs84 = R"(GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],)"
                      R"(PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]])";
  std::string utm = R"(PROJCS["WGS_1984_UTM_Zone_31N",)" + wgs84 +
                    R"(,PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],)"
                    R"(PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",3.0],)"
                    R"(PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]])";
  std::string in_feet = utm + R"(,VERTCS["NAVD_1988",VDATUM["North_American_Vertical_Datum_1988"],)"
                              R"(PARAMETER["Vertical_Shift",0.0],PARAMETER["Direction",1.0],UNIT["Foot",0.3048]])";
  std::string in_utm = "xllcorner 378000\nyllcorner 4706000\ncellsize 30";
};

class EachHeightFormat : public HeightExport, public ::testing::WithParamInterface<const char*> {
 protected:
  std::string name = std::string("out.") + GetParam();
};
INSTANTIATE_TEST_SUITE_P(Export, EachHeightFormat, ::testing::Values("tif", "asc", "r16", "raw", "png"));

TEST_P(EachHeightFormat, GroundThatLiesNowhereOnEarthComesBackWhereItLay) {
  // Such small cells near the origin would pass for degrees in a file that named no system.
  for (const HeightGrid grid : {HeightGrid{3, 2, 7.5, 10, -40.1, 1200}, HeightGrid{2, 3, 0.01, 0.01, 5, 0}}) {
    const Heightfield ground = field(grid, {-9999, 0, none, 4, 5, 8848});
    const Heightfield back = again(name, ground);
    EXPECT_EQ(back.grid(), grid);
    EXPECT_THAT(back.heights(), Pointwise(NanSensitiveFloatNear(0.F), ground.heights()));
    EXPECT_FALSE(sdk::georeference_of(back));
  }
}

TEST_P(EachHeightFormat, FractionsAreKeptExactlyOrToHalfAStep) {
  const Heightfield ground = field({2, 2}, {-0.1F, 1e-7F, 123.456F, 655.25F});
  const float error = name == "out.tif" || name == "out.asc" ? 0 : 0.00501F;
  EXPECT_THAT(again(name, ground).heights(), Pointwise(NanSensitiveFloatNear(error), ground.heights()));
}

TEST_P(EachHeightFormat, LevelGroundAndGroundWithNoDataAreWritten) {
  for (const float height : {2.7F, 0.F, none}) {
    EXPECT_THAT(again(name, field({1, 1}, {height})).heights(), ElementsAre(NanSensitiveFloatNear(height, 0)));
  }
}

TEST_P(EachHeightFormat, ThePlaceOnEarthIsKept) {
  expect_same_on_earth(name, surveyed(utm, in_utm));
  expect_same_on_earth(name, surveyed(wgs84, "xllcorner -71.5\nyllcorner -34\ndx 0.002\ndy 0.001"));
  expect_same_on_earth(name, surveyed("", "xllcorner 10\nyllcorner 60\ncellsize 0.001"));
}

TEST_P(EachHeightFormat, HeightsThatWereInFeetAreNotConvertedTwice) {
  const Heightfield ground = surveyed(in_feet, in_utm);
  EXPECT_FLOAT_EQ(ground.sample(2, 1), 182.88F);
  expect_same_on_earth(name, ground);
}

TEST_P(EachHeightFormat, ACropOfTheOutputKnowsItsPlace) {
  const Heightfield ground = surveyed(utm, in_utm);
  const Heightfield part = again(name, ground, {{"crop", Numbers{{1, 1, 2, 1}}}, {"cell_size", Numbers{{2, 3}}}});
  EXPECT_EQ(part.grid(), (HeightGrid{2, 1, 2, 3}));
  EXPECT_THAT(part.heights(), ElementsAre(5, 600));
  EXPECT_LT(length(degrees_at(part, 1, 0) - degrees_at(ground, 2, 1)), 1e-9);
}

TEST_P(EachHeightFormat, ACellSizeThatWasGivenForBareCoordinatesIsKept) {
  host.write("bare.asc", "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n");
  EXPECT_EQ(again(name, *load("bare.asc", {{"cell_size", Numbers{{30, 30}}}})).grid(), (HeightGrid{2, 1, 30, 30}));
}

TEST_P(EachHeightFormat, NothingOfAnOlderOutputApplies) {
  save(name, surveyed(utm, in_utm)).value();
  host.write("bare.asc", "ncols 2\nnrows 1\nxllcorner 700\nyllcorner 900\ncellsize 4\n1 2\n");
  const auto place = sdk::georeference_of(again(name, *load("bare.asc"))).value();
  EXPECT_TRUE(place.degrees.empty());
  EXPECT_EQ(sdk::to_coordinates(place, {0, 0}), (Vec2d{702, 902}));
}

TEST_P(EachHeightFormat, AWorldGivesItsFirstTerrain) {
  const Heightfield first = field({1, 1}, {3});
  EXPECT_THAT(again(name, *make_world(host, {.layers = {first}})).heights(), ElementsAre(3));
  EXPECT_THAT(messages(save(name, *make_world(host, {.layers = {first, field({1, 1}, {4})}}))),
              HasSubstr("2 terrains, and only the first is written"));
  EXPECT_THAT(messages(save(name, *make_world(host))), HasSubstr("the world has no terrain"));
}

TEST_P(EachHeightFormat, TheSameGroundGivesTheSameBytes) {
  const Request request{.source = name, .input = surveyed(utm, in_utm)};
  EXPECT_EQ(host.encode(request, {}, {.cache = false})->chars(), host.encode(request, {}, {.cache = false})->chars());
}

TEST_F(HeightExport, AnAsciiGridHasTheCornerOfItsSouthWestCell) {
  EXPECT_EQ(messages(save("a.asc", field({2, 2, 10, 10, 100, 40}, {1, 2.5, none, 4}))), "");
  EXPECT_EQ(host.read("a.asc"),
            "ncols 2\nnrows 2\nxllcorner 95\nyllcorner -55\ncellsize 10\nNODATA_value -9999\n1 2.5\n-9999 4\n");
  EXPECT_THAT(messages(save("a.asc", field({1, 1, 10, 20}, {1}))), HasSubstr("the cells are oblong"));
}

TEST_F(HeightExport, AShiftOfDatumIsKept) {
  const Heightfield ground = surveyed(R"(GEOGCS["Old",DATUM["Old",SPHEROID["Bessel",6377397.155,299.1528128],)"
                                      R"(TOWGS84[598,73,418,0,0,0,0]],PRIMEM["Greenwich",0],)"
                                      R"(UNIT["degree",0.0174532925199433]])",
                                      "xllcorner 10\nyllcorner 50\ncellsize 0.001");
  EXPECT_GT(length(degrees_at(ground, -0.5, 1.5) - Vec2d{10, 50}), 1e-4);
  for (const char* name : {"out.tif", "out.asc"}) expect_same_on_earth(name, ground);
}

TEST_F(HeightExport, ATurnedGridNeedsAGeoTiff) {
  const Heightfield plain = field({2, 1, 5, 5}, {1, 2});
  Builder turned(host, plain);
  sdk::set_georeference(turned, sdk::georeference_of_grid(plain.grid(), {100, 200}, {4, 3}, {3, -4}));
  EXPECT_THAT(messages(save("a.asc", *turned.seal())), HasSubstr("export to .tif"));
  save("a.tif", *turned.seal()).value();
  EXPECT_LT(length(sdk::to_coordinates(sdk::georeference_of(*load("a.tif")).value(), {5, 0}) - Vec2d{104, 203}), 1e-9);
}

TEST_F(HeightExport, SamplesSpanTheHeightsOrTheGivenRange) {
  const Heightfield ground = field({3, 1}, {-0.5, 19.5, 99.5});
  save("a.r16", ground).value();
  EXPECT_EQ(host.read("a.r16"), little(2, {0, 13107, 65535}));
  EXPECT_THAT(host.read("a.r16.toml"), HasSubstr("height_range = [-0.5, 99.5]"));

  EXPECT_THAT(messages(save("a.r16", ground, {{"height_range", Numbers{{0, 58.5}}}})),
              HasSubstr("2 heights lie outside 'height_range', and are cut off; all lie within [-1, 100]"));
  EXPECT_EQ(host.read("a.r16"), little(2, {0, 21845, 65535}));
  EXPECT_THAT(messages(save("a.r16", ground, {{"height_range", Numbers{{5, 5}}}})), HasSubstr("the lowest first"));
}

TEST_F(HeightExport, APngHasOneChannelOf16BitsAndATextureKeepsItsColours) {
  std::vector<float> noise(400 * 300);
  for (std::size_t i = 0; i < noise.size(); ++i) noise[i] = static_cast<float>(i * i % 65521);
  EXPECT_TRUE(std::ranges::equal(again("a.png", field({400, 300}, noise)).heights(), noise));
  EXPECT_EQ(host.read("a.png").substr(16, 10), big(4, {400, 300}) + bytes({16, 0}));

  const auto picture = host.encode({.source = "b.png", .input = *host.load<Texture>({.source = "a.png"})});
  EXPECT_EQ(picture->chars().substr(24, 2), bytes({16, 2}));
  EXPECT_TRUE(picture->children().empty());
}

TEST_F(HeightExport, ALegendThatDoesNotFitOrMakesNoSenseIsAnError) {
  save("a.r16", field({3, 2}, {1, 2, 3, 4, 5, 6})).value();
  EXPECT_THAT(messages(load("a.r16", {{"columns", 2}})), HasSubstr("2 x 3 samples, but 'a.r16.toml' describes 3 x 2"));
  host.write("a.r32.toml", host.read("a.r16.toml"));
  host.write("a.r32", std::string(24, '\0'));
  EXPECT_THAT(messages(load("a.r32")), HasSubstr("describes samples of 16 bits"));
  host.write("a.r16", little(2, {1, 2, 3, 4}));
  EXPECT_THAT(messages(load("a.r16")), HasSubstr("4 samples, but 'a.r16.toml' describes 6"));

  const auto under = [&](const std::string& rest) {
    host.write("a.r16.toml", "columns = 2\nrows = 2\n" + rest);
    return messages(load("a.r16"));
  };
  const std::string good = "cell_size = [1, 1]\nheight_range = [0, 9.5]\n";
  EXPECT_EQ(under(good), "");
  EXPECT_EQ(under("[[step]]"), "");
  EXPECT_THAT(under("cell_size = [1, 1]"), HasSubstr("'height_range' is missing"));
  EXPECT_THAT(under("cell_size = [0, 1]"), HasSubstr("a.r16.toml:3: error: both numbers"));
  EXPECT_THAT(under("cell_size = 5"), HasSubstr("a.r16.toml:3: error: 'cell_size' must be numbers"));
  EXPECT_THAT(under(good + "orign = [1, 1]"), HasSubstr("a.r16.toml:5:"));
  EXPECT_THAT(
      under(good + "[georeference]\ncorners = [[0, 0], [1, 0], [2, 0]]\ncoordinates = [[0, 0], [1, 0], [0, 1]]"),
      HasSubstr("a.r16.toml:5: error: the georeference of the heightfield is broken"));
}

class HeightExportWithoutGdal : public HeightExport {
 protected:
  HeightExportWithoutGdal() : HeightExport(lacking_gdal()) {}
};

TEST_F(HeightExportWithoutGdal, WritesAnAsciiGridAndSaysThatItHasNoGeoTiff) {
  for (const std::string& system : {utm, in_feet}) expect_same_on_earth("out.asc", surveyed(system, in_utm));
  const Heightfield ground = field({2, 1, 7.5, 7.5, -40, 12}, {1, 2});
  EXPECT_EQ(again("out.asc", ground).grid(), ground.grid());
  EXPECT_THAT(messages(save("out.tif", ground)), HasSubstr("has no GDAL"));
}

}  // namespace
}  // namespace wayside::testing
