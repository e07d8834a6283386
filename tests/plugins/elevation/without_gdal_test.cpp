// The plugin as it is built where there is no GDAL, held to what GDAL makes of the same files.
#include <gmock/gmock.h>

#include <wayside/sdk/georeference.hpp>
#include <wayside/testing.hpp>

#include "support/binary.hpp"
#include "support/paths.hpp"

namespace wayside::testing {
namespace {

class WithoutGdal : public ::testing::Test {
 protected:
  void write(const std::string& name, std::string_view bytes) {
    plain.write(name, bytes);
    gdal.write(name, bytes);
  }

  /// Gives whether both know the longitudes and latitudes.
  bool expect_alike(const std::string& name, const Parameters& parameters = {}) {
    const auto got = plain.load<Heightfield>({.source = name, .parameters = parameters});
    const auto wanted = gdal.load<Heightfield>({.source = name, .parameters = parameters});
    EXPECT_EQ(messages(got), messages(wanted));
    const HeightGrid grid = wanted->grid();
    EXPECT_EQ(std::pair(got->grid().width, got->grid().height), std::pair(grid.width, grid.height));
    const Vec2d cell{grid.cell_x, grid.cell_z};
    EXPECT_LT(length(Vec2d{got->grid().cell_x, got->grid().cell_z} - cell), 1e-9 * length(cell));
    EXPECT_THAT(got->heights(), ::testing::Pointwise(::testing::NanSensitiveFloatEq(), wanted->heights()));

    const auto ours = sdk::georeference_of(*got);
    const auto theirs = sdk::georeference_of(*wanted);
    EXPECT_EQ(ours.has_value(), theirs.has_value());
    if (!ours || !theirs) return false;
    const Vec2d point = cell * 0.75;
    EXPECT_LT(length(sdk::to_coordinates(*ours, point) - sdk::to_coordinates(*theirs, point)), 1e-7);
    const auto degrees = sdk::to_degrees(*ours, point);
    // A centimetre.
    if (degrees) {
      EXPECT_LT(length(*degrees - sdk::to_degrees(*theirs, point).value()), 1e-7);
    }
    return degrees.has_value();
  }
  bool expect_alike_under(const std::string& projection, const std::string& placing) {
    SCOPED_TRACE(projection);
    write("a.prj", projection);
    write("a.asc", "ncols 3\nnrows 2\n" + placing + "\n1 2.5 -9999\n4 5 60\n");
    return expect_alike("a.asc");
  }

  TestHost plain{{.plugin_folders = {(build_folder() / "tests/libraries/elevation-without-gdal").string()}}};
  TestHost gdal;
  std::string geographic = R"(GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],)"
                           R"(PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]])";
};

TEST_F(WithoutGdal, ATileIsPlacedByItsName) {
  std::string tile;
  for (int i = 0; i < 1201 * 1201; ++i) tile += big(2, {i % 97 == 0 ? -32768 : i % 5000 - 400});
  for (const char* name : {"N42E001.hgt", "s34w071.HGT", "tile.hgt"}) {
    write(name, tile);
    EXPECT_EQ(expect_alike(name, {{"crop", Numbers{{1100, 7, 101, 30}}}}), name != std::string("tile.hgt")) << name;
  }
  write("N42E001.hgt", tile.substr(2));
  EXPECT_EQ(messages(plain.load("N42E001.hgt")), messages(gdal.load("N42E001.hgt")));
}

TEST_F(WithoutGdal, AGridWithNoProjectionIsMetresUnlessItLooksLikeDegrees) {
  for (const std::string placing : {"xllcorner 100\nyllcorner 200\ncellsize 10", "xllcenter 5\nyllcenter 7\ndx 2\ndy 3",
                                    "cellsize 4\nNODATA_value 5", "xllcorner 10\nyllcorner 60\ncellsize 0,001"}) {
    write("a.asc", "ncols 3\r\nnrows 2\r\n" + placing + "\n1 nan -9999 4\n5 6e1\n");
    EXPECT_EQ(expect_alike("a.asc"), placing.ends_with("001")) << placing;
    expect_alike("a.asc", {{"crop", Numbers{{1, 1, 2, 1}}}, {"height_scale", 2.0}});
  }
}

TEST_F(WithoutGdal, AProjectionGivesUnitsAndDegrees) {
  const auto projected = [&](const std::string& name, const std::string& rest) {
    return "PROJCS[\"" + name + "\"," + geographic + "," + rest + "]";
  };
  const auto transverse = [](const std::string& north, const std::string& latitude) {
    return R"(PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000],PARAMETER["False_Northing",)" +
           north +
           R"(],PARAMETER["Central_Meridian",15],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",)" +
           latitude + "],";
  };
  const std::string metres = R"(UNIT["Meter",1.0])";
  const std::string far_east = "xllcorner 810000\nyllcorner 5200000\ncellsize 30";
  EXPECT_TRUE(expect_alike_under(geographic, "xllcorner 10\nyllcorner 60\ncellsize 0.1"));
  EXPECT_TRUE(expect_alike_under(projected("north", transverse("0", "0") + metres), far_east));
  EXPECT_TRUE(expect_alike_under(projected("south", transverse("10000000", "0") + metres), far_east));
  EXPECT_TRUE(expect_alike_under(projected("feet", transverse("4000000", "49") + R"(UNIT["Foot",0.3048])"), far_east));
  EXPECT_TRUE(expect_alike_under(
      projected("WGS_1984_Web_Mercator_Auxiliary_Sphere",
                R"(PROJECTION["Mercator_Auxiliary_Sphere"],PARAMETER["False_Easting",0],PARAMETER["False_Northing",0],)"
                R"(PARAMETER["Central_Meridian",0],PARAMETER["Standard_Parallel_1",0],)"
                R"(PARAMETER["Auxiliary_Sphere_Type",0],)" +
                    metres),
      far_east));
  EXPECT_TRUE(expect_alike_under("COMPD_CS[\"both\"," + projected("north", transverse("0", "0") + metres) +
                                     R"(,VERT_CS["up",VERT_DATUM["sea",2005],UNIT["foot",0.3048]]])",
                                 far_east));
  EXPECT_TRUE(
      expect_alike_under("Projection UTM\nZone 33\nDatum WGS84\nZunits FEET\nUnits METERS\nParameters\n", far_east));
  EXPECT_FALSE(expect_alike_under(
      projected("cone", R"(PROJECTION["Lambert_Conformal_Conic"],PARAMETER["Central_Meridian",13],)"
                        R"(PARAMETER["Standard_Parallel_1",46],PARAMETER["Standard_Parallel_2",49],)"
                        R"(PARAMETER["Latitude_Of_Origin",47.5],UNIT["Foot_US",0.3048006096012192])"),
      far_east));
}

TEST_F(WithoutGdal, ADamagedProjectionIsAnErrorAndTheHeightsStillLoad) {
  plain.write("a.asc", "ncols 1\nnrows 1\ncellsize 2\n7\n");
  for (std::size_t size = 0; size < geographic.size(); ++size) {
    plain.write("a.prj", geographic.substr(0, size));
    const auto ground = plain.load<Heightfield>("a.asc");
    EXPECT_THAT(messages(ground), ::testing::HasSubstr("holds no coordinate system")) << size;
    EXPECT_EQ(ground->grid(), (HeightGrid{1, 1, 2, 2}));
  }
}

TEST_F(WithoutGdal, AnotherFormatSaysWhatToDo) {
  plain.write("a.xyz", "0 0 1\n1 0 2\n0 1 3\n1 1 4\n");
  EXPECT_THAT(messages(plain.load("a.xyz")), ::testing::HasSubstr("has no GDAL, so it reads only .hgt and .asc"));
}

}  // namespace
}  // namespace wayside::testing
