// One grid in each of the plainer formats: 1 and 2 in its northern row, 3 and 4 in its southern, 10 m apart.
#include <bit>

#include <gmock/gmock.h>

#include <wayside/heightfield.hpp>
#include <wayside/testing.hpp>

#include "support/binary.hpp"

namespace wayside::testing {
namespace {

template <class Real, class Bits>
std::string reals(std::initializer_list<Real> values) {
  std::string text;
  for (const Real value : values) text += little(sizeof value, {std::bit_cast<Bits>(value)});
  return text;
}

std::string f32(std::initializer_list<float> values) { return reals<float, std::int32_t>(values); }
std::string f64(std::initializer_list<double> values) { return reals<double, std::int64_t>(values); }

std::string padded(std::string text, std::size_t size, char fill) {
  text.resize(size, fill);
  return text;
}

class GridFormats : public ::testing::Test {
 protected:
  Outcome<Heightfield> load(const char* name, const std::string& file) {
    host.write(name, file);
    return host.load<Heightfield>(name);
  }
  void expect_grid(const char* name, const std::string& file, double cell = 10) {
    SCOPED_TRACE(name);
    const auto ground = load(name, file);
    ASSERT_EQ(messages(ground), "");
    EXPECT_THAT(ground->heights(), ::testing::ElementsAre(1, 2, 3, 4));
    EXPECT_NEAR(ground->grid().cell_x, cell, cell / 100);
  }
  void expect_error(const char* name, const std::string& file, const std::string& cause) {
    EXPECT_THAT(messages(load(name, file)), ::testing::HasSubstr(cause));
  }

  TestHost host;
};

TEST_F(GridFormats, BareSamplesFollowEsrisHeader) {
  expect_error("a.bil", "12345678", "the .hdr file that describes them is missing");
  host.write("A.HDR",
             "\xEF\xBB\xBF"
             "BYTEORDER M\r\nNROWS 2\r\nNCOLS 2\r\nNBITS 16\r\nULXMAP 5\r\nULYMAP 5\r\nXDIM 10\r\nYDIM 10");
  for (const char* name : {"a.bil", "a.bsq", "a.dem"}) expect_grid(name, big(2, {1, 2, 3, 4}));
  expect_error("a.bil", big(2, {1, 2, 3}), "row 1 is damaged or missing");
  host.write("b.hdr", "ncols 2\nnrows 2\nxllcorner 5\nyllcorner 5\ncellsize 10\nbyteorder LSBFIRST\n");
  expect_grid("b.flt", f32({1, 2, 3, 4}));
}

TEST_F(GridFormats, BareSamplesFollowEnvisHeader) {
  host.write(
      "a.hdr",
      "ENVI\ndescription = {\nlines = 7}\nsamples = 2\nlines   = 2\nbands = 1\nheader offset = 2\ndata type = 2\n"
      "interleave = bsq\nbyte order = 0\nmap info = {UTM, 1, 1, 500000,\n4000000, 10, 10, 32, North, WGS-84}\n");
  expect_grid("a.bsq", little(2, {0, 1, 2, 3, 4}));
  expect_error("a.bsq", little(2, {0, 1, 2, 3}), "cut off");
}

TEST_F(GridFormats, SagasRowsStartInTheSouth) {
  host.write("a.sgrd",
             "DATAFORMAT = FLOAT\nBYTEORDER_BIG = FALSE\nPOSITION_XMIN = 100\nPOSITION_YMIN = 100\nCELLCOUNT_X = 2\n"
             "CELLCOUNT_Y = 2\nCELLSIZE = 10\nZ_FACTOR = 1\nNODATA_VALUE = -99999\nTOPTOBOTTOM = FALSE\n");
  expect_grid("a.sdat", f32({3, 4, 1, 2}));
}

TEST_F(GridFormats, SurfersThreeKindsAreToldApart) {
  expect_grid("a.grd", "DSAA\r\n2 2\r\n100 110\r\n100 110\r\n1 4\r\n3 4\r\n\r\n1 2\r\n");
  expect_grid("b.grd", "DSBB" + little(2, {2, 2}) + f64({100, 110, 100, 110, 1, 4}) + f32({3, 4, 1, 2}));
  expect_grid("c.grd", "DSRB" + little(4, {4, 1}) + "GRID" + little(4, {72, 2, 2}) +
                           f64({100, 100, 10, 10, 1, 4, 0, 1.70141e38}) + "DATA" + little(4, {32}) + f64({3, 4, 1, 2}));
}

TEST_F(GridFormats, TheFormatsOfTerrainEditorsAreRead) {
  const std::string header =
      "binterr1.3" + little(4, {2, 2}) + little(2, {2, 0, 1, 32, 6326}) + f64({100, 120, 100, 120}) + little(2, {0});
  expect_grid("a.bt", padded(header + f32({1}), 256, '\0') + little(2, {3, 1, 4, 2}));
  // A height is (base + sample x scale / 65536) x the z of SCAL.
  expect_grid("a.ter",
              "TERRAGENTERRAIN SIZE" + little(2, {1, 0}) + "SCAL" + f32({16, 16, 16}) + "ALTW" +
                  little(2, {4096, 0, 3, 4, 1, 2}) + "EOF ",
              16);
  // Each row of a tile has the size of its steps, its first height, and the steps.
  const std::string rows = bytes({1}) + little(4, {3}) + bytes({1, 1}) + little(4, {1}) + bytes({1});
  expect_grid("a.hf2", "HF2" + bytes({0}) + little(2, {0}) + little(4, {2, 2}) + little(2, {8}) + f32({1, 10}) +
                           little(4, {0}) + f32({1, 0}) + rows);
}

TEST_F(GridFormats, ADtedTileHasAColumnInEachRecord) {
  std::string file = padded("UHL10100000E0000000N00100010NA  U", 47, ' ') + "00020003";
  file = padded(file, 80, ' ') + padded(padded("DSI", 144, ' ') + "WGS84", 648, ' ') + padded("ACC", 2700, ' ');
  file += bytes({0xAA, 0, 0, 0}) + big(2, {0, 0, 5, 3, 1}) + big(4, {0xAA + 9});
  file += bytes({0xAA, 0, 0, 1}) + big(2, {1, 0, 6, 4, 2}) + big(4, {0xAA + 14});
  const Heightfield ground = *load("a.dt2", file);
  EXPECT_THAT(ground.heights(), ::testing::ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_NEAR(ground.grid().cell_x, 30.92, 0.01) << "a second of arc on the equator";
}

TEST_F(GridFormats, GrassMarksNoDataWithAStar) {
  const std::string header = "north: 120\nsouth: 100\neast: 120\nwest: 100\nrows: 2\ncols: 2\n";
  expect_grid("a.asc", header + "1 2\n3 4\n");
  EXPECT_THAT(load("a.asc", header + "null: *\n* 2\n3 4\n")->heights(),
              ::testing::ElementsAre(::testing::IsNan(), 2, 3, 4));
  expect_error("a.asc", header + "1 2\nthree 4\n", "a.asc:8: error: 'three' is not a number");
}

TEST_F(GridFormats, XyzLinesReadAlikeHoweverTheyAreParted) {
  expect_grid("a.xyz", "100 110 1\n110 110 2\n100 100 3\n110 100 4\n");
  expect_grid("a.xyz", "x,y,z\r100,100,3\r110, 100, 4\r100,110,1\r110,110,2");
  expect_grid("a.xyz", "100;110;1,0\n110;110;2,0\n100;100;3,0\n110;100;4,0\n");
}

}  // namespace
}  // namespace wayside::testing
