#include <bit>

#include <gmock/gmock.h>

#include <wayside/heightfield.hpp>
#include <wayside/testing.hpp>
#include <wayside/texture.hpp>

#include "support/binary.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;

class Heightmap : public ::testing::Test {
 protected:
  Outcome<Heightfield> load(const char* name, std::string_view file, Parameters parameters = {}) {
    host.write(name, file);
    return host.load<Heightfield>({.source = name, .parameters = std::move(parameters)});
  }
  template <class Channel>
  std::string png(const std::vector<Pixel<Channel>>& row) {
    TextureBuilder<Channel> image(host, static_cast<std::uint32_t>(row.size()), 1);
    std::copy(row.begin(), row.end(), image.pixels().begin());
    return std::string(host.encode({.source = "row.png", .input = *image.seal()})->chars());
  }

  TestHost host;
  std::string nine = little(2, {1, 2, 3, 4, 5, 6, 7, 8, 65535});
};

TEST_F(Heightmap, ARawFileIsASquareOfMetresUnlessToldOtherwise) {
  const Heightfield ground = *load("hill.r16", nine);
  EXPECT_EQ(ground.grid(), (HeightGrid{3, 3, 1, 1}));
  EXPECT_THAT(ground.heights(), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 65535));
  EXPECT_TRUE(host.load("hill.r16")->is("heightfield"));
}

TEST_F(Heightmap, RawFilesMayBeOblongBigEndianOrFloats) {
  const Heightfield ground = *load("a.raw", big(2, {1, 2, 3, 4, 5, 256}), {{"columns", 3}, {"byte_order", "big"}});
  EXPECT_EQ(ground.height(), 2U);
  EXPECT_EQ(ground.sample(2, 1), 256);
  const auto bits = [](float height) { return std::int64_t{std::bit_cast<std::uint32_t>(height)}; };
  EXPECT_THAT(
      load("a.r32", little(4, {bits(-1.5F), bits(-3.4e38F), bits(-0.1F), bits(2)}), {{"no_data", -0.1}})->heights(),
      ElementsAre(-1.5F, IsNan(), IsNan(), 2));
}

TEST_F(Heightmap, ARawFileOfTheWrongSizeSaysWhatToDo) {
  EXPECT_THAT(messages(load("a.r16", little(2, {1, 2, 3}))), HasSubstr("3 samples make no square"));
  EXPECT_THAT(messages(load("a.r16", nine, {{"columns", 2}})), HasSubstr("do not fill rows of 2"));
  EXPECT_THAT(messages(load("a.r16", nine + "x")), HasSubstr("at byte 18: the file ends inside a sample"));
  EXPECT_THAT(messages(load("a.r16", "")), HasSubstr("empty"));
}

TEST_F(Heightmap, ParametersCropScaleAndMarkNoData) {
  const Heightfield ground = *load("a.r16", nine,
                                   {{"crop", Numbers{{1, 1, 2, 2}}},
                                    {"cell_size", Numbers{{30, 40}}},
                                    {"height_scale", 0.5},
                                    {"height_offset", -10},
                                    {"no_data", 65535}});
  EXPECT_EQ(ground.grid(), (HeightGrid{2, 2, 30, 40}));
  EXPECT_THAT(ground.heights(), ElementsAre(-7.5F, -7, -6, IsNan()));
}

TEST_F(Heightmap, ParametersThatMakeNoSenseAreErrors) {
  EXPECT_THAT(messages(load("a.r16", nine, {{"crop", Numbers{{2, 0, 2, 1}}}})), HasSubstr("outside the file's 3 x 3"));
  EXPECT_THAT(messages(load("a.r16", nine, {{"crop", Numbers{{0.5, 0, 1, 1}}}})), HasSubstr("whole samples"));
  EXPECT_THAT(messages(load("a.r16", nine, {{"cell_size", Numbers{{0, 1}}}})), HasSubstr("above 0"));
  EXPECT_THAT(messages(load("a.r16", nine, {{"height_scale", 1e300}})), HasSubstr("too large"));
}

TEST_F(Heightmap, AGreyImageKeepsItsDepthAndClearPixelsAreNoData) {
  EXPECT_THAT(load("a.png", png<std::uint8_t>({{7, 7, 7, 255}, {9, 9, 9, 0}}))->heights(), ElementsAre(7, IsNan()));
  EXPECT_THAT(load("a.png", png<std::uint16_t>({{3777, 3777, 3777, 65535}}))->heights(), ElementsAre(3777));
  EXPECT_TRUE(host.load("a.png")->is("texture"));
}

TEST_F(Heightmap, AColouredImageNeedsItsChannelNamed) {
  const std::string file = png<std::uint8_t>({{5, 5, 5, 255}, {10, 20, 90, 255}});
  EXPECT_THAT(messages(load("a.png", file)), HasSubstr("column 1, row 0 is not grey"));
  EXPECT_THAT(load("a.png", file, {{"channel", "blue"}})->heights(), ElementsAre(5, 90));
}

TEST_F(Heightmap, AnImageInMemoryLoadsToo) {
  const Bytes file = *make_bytes(host, png<std::uint8_t>({{7, 7, 7, 255}}));
  EXPECT_THAT(host.load<Heightfield>({.source = "nowhere.png", .input = file})->heights(), ElementsAre(7));
}

}  // namespace
}  // namespace wayside::testing
