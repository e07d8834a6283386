// GIF, from files put together here, and JPEG, from libjpeg's encoder.
#include <cstdio>
#include <cstdlib>

#include <jpeglib.h>

#include "image_test.hpp"

namespace wayside::testing {
namespace {

struct Patch {
  int left = 0;
  int width = 4;
  std::string indices;
  int disposal = 1;
  int hundredths = 20;
  int flags = 0;
  std::string palette;
};

/// With 7-bit symbols a code is one byte, and a short patch needs no compression. Index 3 is transparent.
std::string frame(const Patch& patch) {
  const std::string codes = "\x80" + patch.indices + "\x81";
  return bytes({0x21, 0xF9, 4, patch.disposal << 2 | 1, patch.hundredths, 0, 3, 0, 0x2C}) +
         little(2, {patch.left, 0, patch.width, std::ssize(patch.indices) / patch.width}) + bytes({patch.flags}) +
         patch.palette + bytes({7, std::ssize(codes)}) + codes + bytes({0});
}

std::string gif(int width, int height, const std::string& blocks) {
  return "GIF89a" + little(2, {width, height}) + bytes({0x81, 0, 0}) + big(3, {0xFF0000, 0x00FF00, 0x0000FF, 0}) +
         blocks + ";";
}

std::string repeats(int count) { return "!\xFF\x0BNETSCAPE2.0\x03\x01" + little(2, {count}) + bytes({0}); }

std::string red_row() { return frame({.indices = bytes({0, 0, 0, 0})}); }

using Gif = ImageTest;

TEST_F(Gif, PatchesAreKeptClearedOrUndoneAndShowWhatIsUnderThem) {
  const std::string file = gif(
      4, 1,
      red_row() + frame({1, 2, bytes({1, 1}), 3}) + frame({1, 2, bytes({3, 2}), 2}) + frame({3, 3, bytes({1, 2, 2})}));
  EXPECT_EQ(shown(file), "RRRR RGGR RRBR R..G");
  EXPECT_EQ(described(file), "4x1x4");
}

TEST_F(Gif, DelaysAreThoseThatBrowsersUse) {
  const Texture texture = *load(gif(1, 1, frame({0, 1, bytes({0}), 1, 25}) + frame({0, 1, bytes({1}), 1, 0})));
  EXPECT_EQ(std::vector(texture.durations().begin(), texture.durations().end()), (std::vector{0.25F, 0.1F}));
}

TEST_F(Gif, TheLoopCountIsOfRepeats) {
  EXPECT_EQ(load(gif(4, 1, red_row() + red_row()))->plays(), 1U);
  EXPECT_EQ(load(gif(4, 1, repeats(0) + red_row() + red_row()))->plays(), 0U);
  EXPECT_EQ(load(gif(4, 1, repeats(2) + red_row() + red_row()))->plays(), 3U);
}

TEST_F(Gif, InterlacedRowsArePutInPlace) {
  // Stored as rows 0, 4, 2, 1 and 3.
  EXPECT_EQ(shown(gif(1, 5, frame({.width = 1, .indices = bytes({0, 1, 2, 3, 0}), .flags = 0x40}))), "R/./B/R/G");
}

TEST_F(Gif, AFrameMayHaveItsOwnPalette) {
  const Patch own{.width = 2, .indices = bytes({0, 1}), .flags = 0x80, .palette = big(3, {0xFFFFFF, 0})};
  EXPECT_EQ(shown(gif(4, 1, red_row() + frame(own))), "RRRR WKRR");
}

TEST_F(Gif, OneFrameIsAStillWithItsPaletteAndThePictureGrowsToHoldIt) {
  const Texture texture = *load(gif(0, 0, red_row()));
  EXPECT_EQ(sketch(texture), "RRRR");
  EXPECT_TRUE(texture.durations().empty());
  EXPECT_EQ(texture.palette().size(), 4U);
}

TEST_F(Gif, WholeFramesBeforeACutAreKeptWithAnError) {
  const std::string file = gif(4, 1, red_row() + red_row());
  const auto texture = load(file.substr(0, file.size() - 5));
  EXPECT_EQ(sketch(*texture), "RRRR");
  EXPECT_NE(messages(texture).find("cut off"), std::string::npos);
}

TEST_F(Gif, BadFilesAreRefusedWithTheCause) {
  expect_refusal(gif(4, 1, ""), "before its first frame");
  expect_refusal(gif(65535, 65535, red_row()), "limits.samples");
  expect_refusal(gif(4, 1, frame({.indices = bytes({0, 0xF0, 0xF1, 0})})), "the GIF is damaged");
  expect_damage_is_survived(gif(4, 1, repeats(1) + frame({.indices = bytes({0, 1, 2, 3}), .disposal = 3})));
}

/// 16 by 16 pixels: the upper half of one colour and the lower of another.
std::string jpeg(J_COLOR_SPACE space, const std::string& upper, const std::string& lower, bool progressive = false) {
  jpeg_compress_struct state{};
  jpeg_error_mgr errors{};
  state.err = jpeg_std_error(&errors);
  jpeg_create_compress(&state);
  unsigned char* memory = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&state, &memory, &size);
  state.image_width = state.image_height = 16;
  state.input_components = static_cast<int>(upper.size());
  state.in_color_space = space;
  jpeg_set_defaults(&state);
  jpeg_set_quality(&state, 100, TRUE);
  state.comp_info[0].h_samp_factor = state.comp_info[0].v_samp_factor = 1;
  state.optimize_coding = TRUE;
  if (progressive) jpeg_simple_progression(&state);
  jpeg_start_compress(&state, TRUE);
  for (int y = 0; y < 16; ++y) {
    std::string row;
    for (int x = 0; x < 16; ++x) row += y < 8 ? upper : lower;
    auto* start = reinterpret_cast<JSAMPROW>(row.data());
    jpeg_write_scanlines(&state, &start, 1);
  }
  jpeg_finish_compress(&state);
  jpeg_destroy_compress(&state);
  std::string file(reinterpret_cast<const char*>(memory), size);
  std::free(memory);
  return file;
}

std::string grey_jpeg() { return jpeg(JCS_GRAYSCALE, bytes({40}), bytes({200})); }

class Jpeg : public ImageTest {
 protected:
  void expect_halves(const std::string& file, Pixel8 upper, Pixel8 lower) {
    const std::vector<Pixel8> got = pixels(file);
    for (std::size_t i = 0; i < 4; ++i) {
      EXPECT_NEAR(got.front()[i], upper[i], 2);
      EXPECT_NEAR(got.back()[i], lower[i], 2);
    }
  }
};

TEST_F(Jpeg, BaselineProgressiveAndGreyAreRead) {
  for (const bool progressive : {false, true}) {
    expect_halves(jpeg(JCS_RGB, bytes({200, 30, 90}), bytes({10, 150, 250}), progressive), {200, 30, 90, 255},
                  {10, 150, 250, 255});
  }
  expect_halves(grey_jpeg(), {40, 40, 40, 255}, {200, 200, 200, 255});
}

TEST_F(Jpeg, InksAreStoredInvertedAsAdobeHasThem) {
  expect_halves(jpeg(JCS_CMYK, bytes({0, 255, 255, 255}), bytes({255, 255, 0, 128})), {0, 255, 255, 255},
                {128, 128, 0, 255});
}

TEST_F(Jpeg, DescribingSkipsAThumbnailAndNeedsNoPixels) {
  const std::string thumbnail = "\xFF\xE1" + big(2, {2 + std::ssize(grey_jpeg())}) + grey_jpeg();
  EXPECT_EQ(described("\xFF\xD8" + thumbnail + "\xFF\xC2" + big(2, {11}) + bytes({8}) + big(2, {480, 640})),
            "640x480x1");
}

TEST_F(Jpeg, BadFilesAreRefusedWithTheCause) {
  std::string file = grey_jpeg();
  expect_refusal(file.substr(0, file.size() - 5), "cut off in its pixels");
  expect_refusal(file.replace(file.find("\xFF\xC0") + 5, 4, big(2, {60000, 60000})), "limits.samples");
  expect_damage_is_survived(grey_jpeg());
}

}  // namespace
}  // namespace wayside::testing
