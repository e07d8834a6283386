// BMP, TGA and DDS, from files put together here by their specifications.
#include "image_test.hpp"

namespace wayside::testing {
namespace {

using Pixels = std::vector<Pixel8>;

struct BmpFile {
  int width = 2;
  int height = 2;
  int bits = 8;
  int compression = 0;
  int header_size = 40;
  std::string masks;
  std::string palette;
  std::string pixels;

  operator std::string() const {
    std::string header = little(4, {header_size}) + little(header_size == 12 ? 2 : 4, {width, height}) +
                         little(2, {1, bits}) + little(4, {compression, 0, 0, 0, 0, 0}) + masks;
    if (header_size != 40) header.resize(static_cast<std::size_t>(header_size));
    return "BM" + little(4, {0, 0, 14 + std::ssize(header) + std::ssize(palette)}) + header + palette + pixels;
  }
};

std::string red_green_blue_white() { return little(4, {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF}); }

BmpFile indexed_bmp() { return {.palette = red_green_blue_white(), .pixels = bytes({2, 3, 0, 0, 0, 1, 0, 0})}; }

BmpFile run_length_bmp() {
  return {.width = 5,
          .height = 3,
          .compression = 1,
          .palette = red_green_blue_white(),
          .pixels = bytes({2, 1, 0, 3, 2, 3, 2, 0, 0, 0, 1, 3, 0, 2, 2, 1, 9, 2, 0, 1})};
}

using Bmp = ImageTest;

TEST_F(Bmp, RowsRunUpwardsUnlessTheHeightIsNegative) {
  BmpFile file = indexed_bmp();
  EXPECT_EQ(shown(file), "RG/BW");
  file.height = -2;
  EXPECT_EQ(shown(file), "BW/RG");
  EXPECT_EQ(described(file), "2x2x1");
}

TEST_F(Bmp, EveryHeaderVersionGivesTheSamePicture) {
  for (const int size : {12, 16, 40, 52, 56, 64, 108, 124}) {
    BmpFile file = indexed_bmp();
    file.header_size = size;
    if (size == 12) file.palette = little(3, {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF});
    EXPECT_EQ(shown(file), "RG/BW") << size;
  }
}

TEST_F(Bmp, NarrowIndicesStartFromTheHighBits) {
  BmpFile file{.width = 3, .height = 1, .palette = red_green_blue_white()};
  const auto with = [&](int bits, std::string row) {
    file.bits = bits;
    file.pixels = std::move(row);
    return shown(file);
  };
  EXPECT_EQ(with(1, bytes({0b1010'0000})), "GRG");
  EXPECT_EQ(with(2, bytes({0b11'01'10'00})), "WGB");
  EXPECT_EQ(with(4, bytes({0x23, 0x10})), "BWG");
}

TEST_F(Bmp, ThePaletteIsKept) {
  const Texture texture = *load(indexed_bmp());
  ASSERT_EQ(texture.palette().size(), 4U);
  EXPECT_EQ(texture.palette()[2], (Pixel8{0, 0, 255, 255}));
}

TEST_F(Bmp, AnIndexPastThePaletteIsBlackAndWarnedOf) {
  const auto texture = load(BmpFile{.height = 1, .palette = red_green_blue_white(), .pixels = bytes({1, 200})});
  EXPECT_EQ(sketch(*texture), "GK");
  ASSERT_EQ(texture.diagnostics().size(), 1U);
  EXPECT_EQ(texture.diagnostics()[0].severity, Severity::warning);
}

TEST_F(Bmp, DirectColoursAreBlueFirstAndSolid) {
  EXPECT_EQ(shown(BmpFile{.height = 1, .bits = 16, .pixels = little(2, {0x7C00, 0x001F})}), "RB");
  EXPECT_EQ(shown(BmpFile{.width = 1, .bits = 24, .pixels = bytes({255, 0, 0, 9, 0, 0, 255})}), "R/B");
  EXPECT_EQ(shown(BmpFile{.height = 1, .bits = 32, .pixels = little(4, {0x40FF0000, 0x0000FF00})}), "RG");
}

TEST_F(Bmp, MasksPlaceTheChannelsAndAreScaledToEightBits) {
  EXPECT_EQ(pixels(BmpFile{1, 1, 16, 3, 40, little(4, {0xF800, 0x07E0, 0x001F}), "", little(2, {16 << 11 | 63 << 5})}),
            (Pixels{{132, 255, 0, 255}}));
  const std::string masks = little(4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000});
  EXPECT_EQ(pixels(BmpFile{1, 1, 32, 3, 124, masks, "", bytes({1, 2, 3, 4})}), (Pixels{{1, 2, 3, 4}}));
  EXPECT_EQ(pixels(BmpFile{1, 1, 32, 6, 40, masks, "", bytes({1, 2, 3, 4})}), (Pixels{{1, 2, 3, 4}}));
  EXPECT_EQ(pixels(BmpFile{1, 1, 32, 3, 124, masks, "", bytes({1, 2, 3, 0})}), (Pixels{{1, 2, 3, 255}}));
}

TEST_F(Bmp, RunsRepeatCopySkipAndAreClippedToTheirRow) { EXPECT_EQ(shown(run_length_bmp()), "RRRBB/WRRRR/GGBWB"); }

TEST_F(Bmp, FourBitRunsAlternateTwoColours) {
  EXPECT_EQ(
      shown(BmpFile{8, 1, 4, 2, 40, "", red_green_blue_white(), bytes({3, 0x12, 0, 5, 0x30, 0x12, 0x30, 0, 0, 1})}),
      "GBGWRGBW");
}

TEST_F(Bmp, BadFilesAreRefusedWithPlaceAndCause) {
  expect_refusal(BmpFile{.bits = 24, .pixels = "abcdefgh"}, "at byte 62: the file is cut off in its pixels");
  expect_refusal(BmpFile{.bits = 7}, "bits per pixel");
  expect_refusal(BmpFile{.compression = 5}, "compression 5");
  expect_refusal(BmpFile{.width = -1}, "impossible size");
  expect_refusal(BmpFile{.height = INT32_MIN}, "impossible size");
  expect_refusal(BmpFile{.width = INT32_MAX, .height = INT32_MAX, .compression = 1}, "limits.samples");
  expect_refusal("", "empty");
  expect_refusal("BMW owners' club: list of members", "not those of a BMP");
}

TEST_F(Bmp, DescribingNeedsNoPixels) { EXPECT_EQ(described(BmpFile{.width = 9000, .height = 70}), "9000x70x1"); }

TEST_F(Bmp, AFileWithNoPaletteHasTheStandardOne) {
  EXPECT_EQ(shown(BmpFile{.height = 1, .bits = 1, .pixels = bytes({0x40})}), "KW");
  EXPECT_EQ(shown(BmpFile{.width = 4, .height = 1, .bits = 4, .pixels = bytes({0x9A, 0xCF})}), "RGBW");
  EXPECT_EQ(shown(BmpFile{.width = 4, .height = 1, .pixels = bytes({5, 36, 210, 251})}), "RGBW");
}

TEST_F(Bmp, RunsThatEndEarlyAreKeptWithAnError) {
  const std::string said = shown(BmpFile{.compression = 1, .palette = red_green_blue_white(), .pixels = bytes({2, 1})});
  EXPECT_TRUE(said.find("cut off") != std::string::npos && said.ends_with("RR/GG")) << said;
}

TEST_F(Bmp, DamageIsSurvived) {
  expect_damage_is_survived(indexed_bmp());
  expect_damage_is_survived(run_length_bmp());
}

std::string tga(int type, int bits, int descriptor, const std::string& pixels, int width = 2, int height = 2) {
  return bytes({2, 0, type, 0, 0, 0, 0, 0}) + little(2, {0, 0, width, height}) + bytes({bits, descriptor}) + "id" +
         pixels;
}

/// Its palette starts at index 7.
std::string indexed_run_length_tga() {
  return bytes({0, 1, 9}) + little(2, {7, 2}) + bytes({24}) + little(2, {0, 0, 2, 3}) + bytes({8, 0x20}) +
         little(3, {0xFF0000, 0x0000FF}) + bytes({0x82, 7, 0x02, 8, 7, 8});
}

using Tga = ImageTest;

TEST_F(Tga, AnyCornerMayComeFirst) {
  const std::string stored = little(3, {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF});
  EXPECT_EQ(shown(tga(2, 24, 0x00, stored)), "BW/RG");
  EXPECT_EQ(shown(tga(2, 24, 0x10, stored)), "WB/GR");
  EXPECT_EQ(shown(tga(2, 24, 0x20, stored)), "RG/BW");
  EXPECT_EQ(shown(tga(2, 24, 0x30, stored)), "GR/WB");
}

TEST_F(Tga, GreyAndAlphaAreRead) {
  EXPECT_EQ(pixels(tga(3, 8, 0, bytes({9}), 1, 1)), (Pixels{{9, 9, 9, 255}}));
  EXPECT_EQ(pixels(tga(3, 16, 8, bytes({9, 70}), 1, 1)), (Pixels{{9, 9, 9, 70}}));
  EXPECT_EQ(pixels(tga(2, 32, 8, bytes({1, 2, 3, 0}), 1, 1)), (Pixels{{3, 2, 1, 0}}));
  EXPECT_EQ(pixels(tga(2, 32, 0, bytes({1, 2, 3, 0}), 1, 1)), (Pixels{{3, 2, 1, 255}}));
  EXPECT_EQ(shown(tga(2, 16, 1, little(2, {0xFC00, 0x03E0}), 2, 1)), "R.");
}

TEST_F(Tga, PacketsRunAcrossRowsAndThePaletteMayStartAnywhere) {
  EXPECT_EQ(shown(indexed_run_length_tga()), "RR/RB/RB");
  EXPECT_EQ(load(indexed_run_length_tga())->palette().size(), 2U);
  EXPECT_EQ(described(indexed_run_length_tga()), "2x3x1");
}

TEST_F(Tga, BadFilesAreRefusedWithPlaceAndCause) {
  expect_refusal(tga(2, 24, 0, "short"), "at byte 25: the file is cut off");
  expect_refusal(tga(10, 24, 0, "", 65535, 65535), "limits.samples");
  expect_damage_is_survived(indexed_run_length_tga());
}

std::string dds(int width, int height, const std::string& format, const std::string& data) {
  std::string file =
      "DDS " + little(4, {124, 0x1007, height, width}) + std::string(56, '\0') + little(4, {32}) + format;
  file.resize(128);
  return file + data;
}

std::string coded(const std::string& letters) { return little(4, {4}) + letters; }

/// Ends of red and blue. Each row chooses 0, 1, 2 and 3.
std::string color_block(bool rising) {
  return (rising ? little(2, {0x001F, 0xF800}) : little(2, {0xF800, 0x001F})) + little(4, {0xE4E4E4E4});
}

using Dds = ImageTest;

TEST_F(Dds, Dxt1HasFourColoursOrThreeAndClear) {
  EXPECT_EQ(pixels(dds(4, 1, coded("DXT1"), color_block(false))),
            (Pixels{{255, 0, 0, 255}, {0, 0, 255, 255}, {170, 0, 85, 255}, {85, 0, 170, 255}}));
  EXPECT_EQ(pixels(dds(4, 1, coded("DXT1"), color_block(true))),
            (Pixels{{0, 0, 255, 255}, {255, 0, 0, 255}, {128, 0, 128, 255}, {0, 0, 0, 0}}));
}

TEST_F(Dds, BlocksAtTheEdgesAreClipped) {
  const std::string row = color_block(true) + color_block(false);
  EXPECT_EQ(shown(dds(5, 5, coded("DXT1"), row + color_block(false) + color_block(true))),
            "BR?.R/BR?.R/BR?.R/BR?.R/RB??B");
}

TEST_F(Dds, Dxt3StatesAlphaAndDxt5GradesIt) {
  EXPECT_EQ(pixels(dds(4, 1, coded("DXT3"), little(8, {0xF810}) + color_block(true))),
            (Pixels{{0, 0, 255, 0}, {255, 0, 0, 17}, {85, 0, 170, 136}, {170, 0, 85, 255}}));
  const auto alphas = [&](int first, int second) {
    std::vector<int> list;
    const std::string block = bytes({first, second}) + little(6, {07620}) + color_block(false);
    for (const Pixel8& pixel : pixels(dds(4, 1, coded("DXT5"), block))) list.push_back(pixel[3]);
    return list;
  };
  EXPECT_EQ(alphas(140, 70), (std::vector{140, 130, 90, 80}));
  EXPECT_EQ(alphas(50, 100), (std::vector{50, 60, 0, 255}));
}

TEST_F(Dds, PlainPixelsFollowTheirMasks) {
  EXPECT_EQ(pixels(dds(1, 1, little(4, {0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000}), bytes({1, 2, 3, 4}))),
            (Pixels{{3, 2, 1, 4}}));
  EXPECT_EQ(pixels(dds(1, 1, little(4, {0x20000, 0, 8, 0xFF}), bytes({9}))), (Pixels{{9, 9, 9, 255}}));
  EXPECT_EQ(pixels(dds(1, 1, coded("DX10"), little(4, {28, 3, 0, 1, 0}) + bytes({1, 2, 3, 4}))),
            (Pixels{{1, 2, 3, 4}}));
}

TEST_F(Dds, BadFilesAreRefusedWithPlaceAndCause) {
  expect_refusal(dds(4, 4, coded("ATI2"), ""), "at byte 84: DDS format ATI2 is not supported");
  expect_refusal(dds(4, 4, coded("DX10"), little(4, {98, 3, 0, 1, 0})), "DXGI format 98");
  expect_refusal(dds(1 << 30, 1 << 30, coded("DXT1"), ""), "limits.samples");
  expect_damage_is_survived(dds(4, 4, coded("DXT5"), little(8, {0x1234}) + color_block(false)));
}

}  // namespace
}  // namespace wayside::testing
