// TIFF, from uncompressed files put together here.
#include <map>

#include "image_test.hpp"

namespace wayside::testing {
namespace {

constexpr int bits_tag = 258;
constexpr int colors_tag = 262;
constexpr int orientation_tag = 274;
constexpr int channels_tag = 277;
constexpr int color_map_tag = 320;
constexpr int alpha_tag = 338;

/// Two by two pixels, by default of 8-bit RGB. Every field is of 16-bit numbers.
std::string tiff(const std::string& pixels, std::map<int, std::vector<std::int64_t>> fields = {}) {
  fields.insert({{256, {2}},
                 {257, {2}},
                 {bits_tag, {8}},
                 {colors_tag, {2}},
                 {273, {8}},
                 {channels_tag, {3}},
                 {279, {std::ssize(pixels)}}});
  std::string heap = pixels;
  std::string directory = little(2, {std::ssize(fields)});
  for (const auto& [tag, values] : fields) {
    directory +=
        little(2, {tag, 3}) + little(4, {std::ssize(values), values.size() == 1 ? values[0] : 8 + std::ssize(heap)});
    for (std::size_t i = 0; values.size() > 1 && i < values.size(); ++i) heap += little(2, {values[i]});
  }
  return "II" + little(2, {42}) + little(4, {8 + std::ssize(heap)}) + heap + directory + little(4, {0});
}

std::string four_colors() { return big(3, {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF}); }

using Tiff = ImageTest;

TEST_F(Tiff, RowsRunDownwardsUnlessTheFileSaysOtherwise) {
  EXPECT_EQ(shown(tiff(four_colors())), "RG/BW");
  EXPECT_EQ(shown(tiff(four_colors(), {{orientation_tag, {4}}})), "BW/RG");
  EXPECT_EQ(described(tiff(four_colors())), "2x2x1");
}

TEST_F(Tiff, ColoursAreNotMultipliedByTheirAlpha) {
  const std::string stored = bytes({10, 20, 30, 51}) + std::string(12, '\0');
  EXPECT_EQ(pixels(tiff(stored, {{channels_tag, {4}}, {alpha_tag, {2}}}))[0], (Pixel8{10, 20, 30, 51}));
  EXPECT_EQ(pixels(tiff(stored, {{channels_tag, {4}}, {alpha_tag, {1}}}))[0], (Pixel8{50, 100, 150, 51}));
}

TEST_F(Tiff, ThePaletteIsKept) {
  const std::string file =
      tiff(bytes({0x40, 0x80}),
           {{bits_tag, {1}}, {colors_tag, {3}}, {channels_tag, {1}}, {color_map_tag, {0xFFFF, 0, 0, 0, 0, 0xFFFF}}});
  EXPECT_EQ(shown(file), "RB/BR");
  EXPECT_EQ(load(file)->palette()[1], (Pixel8{0, 0, 255, 255}));
}

TEST_F(Tiff, AGreyOneIsATextureOnlyIfThatIsAskedFor) {
  EXPECT_EQ(shown(tiff(bytes({0, 255, 255, 0}), {{colors_tag, {1}}, {channels_tag, {1}}})), "KW/WK");
  EXPECT_FALSE(host.probe({.source = "/picture.bmp", .kind = "texture", .guessing = true}));
}

TEST_F(Tiff, BadFilesAreRefusedWithTheCause) {
  expect_refusal(tiff(four_colors()).substr(0, 30), "cut off in its directory");
  expect_refusal(tiff(four_colors(), {{256, {60000}}, {257, {60000}}}), "limits.samples");
  expect_refusal(tiff(std::string(48, '\0'), {{bits_tag, {32}}}), "not supported");
  expect_damage_is_survived(tiff(four_colors()));
}

}  // namespace
}  // namespace wayside::testing
