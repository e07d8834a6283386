#include <random>

#include <wayside/object.hpp>
#include <wayside/plugin.hpp>
#include <wayside/testing.hpp>
#include <wayside/texture.hpp>

#include "support/corpus.hpp"

namespace wayside::testing {
namespace {

using Pixels = std::vector<Pixel8>;

constexpr Pixel8 red{255, 0, 0, 255};
constexpr Pixel8 green{0, 255, 0, 255};
constexpr Pixel8 blue{0, 0, 255, 255};
constexpr Pixel8 nearly_blue{4, 2, 250, 255};

/// Another author's decoder: its files are serialised textures.
class StoredTextures final : public v1::IPlugin {
  Result<Content> load(IHost& host, const Request& request) override {
    return deserialize(host, host.read(request.source)->data());
  }
};

HostOptions with_stored_textures() {
  return {.linked_plugins = {{R"(format = 1
                                 id = "stored"
                                 version = "1.0.0"
                                 description = "Serialised textures"
                                 [[loader]]
                                 kind = "texture"
                                 extensions = ["stored"]
                                 priority = 500)",
                              plugin_entry<StoredTextures>}}};
}

Parameters blue_key(const char* match = "exact") {
  return {{"color_key", Numbers{{0, 0, 255}}}, {"color_key_match", match}};
}

class ColorKey : public ::testing::Test {
 protected:
  template <class Channel = std::uint8_t>
  void store(std::uint32_t width, const std::vector<std::vector<Pixel<Channel>>>& frames, const Pixels& palette = {}) {
    TextureBuilder<Channel> texture(host, width, static_cast<std::uint32_t>(frames[0].size()) / width, frames.size());
    for (std::size_t i = 0; i < frames.size(); ++i)
      std::copy(frames[i].begin(), frames[i].end(), texture.pixels(i).begin());
    if (frames.size() > 1) texture.animate(std::vector(frames.size(), 0.5F), 7);
    if (!palette.empty()) texture.palette(palette);
    host.write("/a.stored", serialize(*texture.seal()));
  }
  Outcome<Texture> load(const Parameters& parameters = blue_key()) {
    return host.load<Texture>({.source = "/a.stored", .parameters = parameters});
  }

  TestHost host{with_stored_textures()};
};

TEST_F(ColorKey, WithoutAKeyTheDecoderAnswers) {
  store(1, {{blue}});
  EXPECT_EQ(load({}).plugin(), "stored");
  EXPECT_EQ(load({})->to_pixels8(), Pixels{blue});
  EXPECT_EQ(load().plugin(), "color-key");
}

TEST_F(ColorKey, OnlyTheExactColourIsKeyedAndOthersKeepTheirAlpha) {
  store(3, {{blue, nearly_blue, {9, 9, 9, 100}}});
  EXPECT_EQ(load()->to_pixels8(), (Pixels{{4, 2, 250, 0}, nearly_blue, {9, 9, 9, 100}}));
}

TEST_F(ColorKey, KeyedAndClearTexelsTakeTheNearestColourThatShows) {
  constexpr Pixel8 clear{255, 0, 255, 0};
  constexpr Pixel8 by_red{255, 0, 0, 0};
  constexpr Pixel8 by_green{0, 255, 0, 0};
  store(3, {{red, blue, blue, blue, clear, blue, blue, blue, blue, blue, blue, green}});
  EXPECT_EQ(load()->to_pixels8(), (Pixels{red, by_red, by_red, by_red, by_red, by_green, by_red, by_green, by_green,
                                          by_green, by_green, green}));
}

TEST_F(ColorKey, NoTexelThatShowsIsNearerThanTheOneWhoseColourIsTaken) {
  constexpr int width = 53;
  constexpr int height = 41;
  for (const unsigned one_in : {2U, 9U, 100U, 700U}) {
    std::mt19937 random(one_in);
    Pixels before(width * height, blue);
    Pixels showing;  // The colour of each is its place.
    for (int i = 0; i < width * height; ++i) {
      const Pixel8 place{static_cast<std::uint8_t>(i % width), static_cast<std::uint8_t>(i / width), 7, 255};
      if (random() % one_in == 0 || i == 1000) showing.push_back(before[static_cast<std::size_t>(i)] = place);
    }
    store(width, {before});
    int i = 0;
    for (const Pixel8& texel : load()->to_pixels8()) {
      const auto distance = [&](const Pixel8& to) { return std::abs(to[0] - i % width) + std::abs(to[1] - i / width); };
      int nearest = INT_MAX;
      for (const Pixel8& each : showing) nearest = std::min(nearest, distance(each));
      ASSERT_EQ(distance(texel), nearest) << "texel " << i << ", with one in " << one_in << " showing";
      ASSERT_EQ(before.at(texel[1] * std::size_t{width} + texel[0]), (Pixel8{texel[0], texel[1], texel[2], 255}));
      ASSERT_EQ(texel[3], nearest == 0 ? 255 : 0);
      ++i;
    }
  }
}

TEST_F(ColorKey, ColourReachesTexelsThatAreFarFromAnyThatShows) {
  Pixels before(700 * 700, blue);
  before[300 * 700 + 300] = red;
  store(700, {before});
  const Pixels after = load()->to_pixels8();
  EXPECT_EQ(std::count(after.begin(), after.end(), Pixel8{255, 0, 0, 0}), 700 * 700 - 1);
}

/// The most by which a sample that is not wholly clear differs from `color`. Samples are taken halfway between texels
/// of each mipmap, from averages that ignore alpha, as a graphics card's do. The texture is square, and repeats.
double worst_fringe(const Pixels& pixels, std::size_t side, Pixel8 color) {
  using Texel = std::array<double, 4>;
  std::vector<Texel> level;
  for (const Pixel8& p : pixels) level.push_back({p[0] * 1.0, p[1] * 1.0, p[2] * 1.0, p[3] * 1.0});
  double worst = 0;
  for (; side > 1; side /= 2) {
    std::vector<Texel> half;
    for (std::size_t at = 0; at < level.size(); ++at) {
      const std::size_t x = at % side;
      const std::size_t y = at / side;
      Texel mean{};
      for (std::size_t i = 0; i < 16; ++i)
        mean[i % 4] += level[(y + i / 8) % side * side + (x + i / 4 % 2) % side][i % 4] / 4;
      for (std::size_t i = 0; i < 3 && mean[3] > 0; ++i) worst = std::max(worst, std::abs(mean[i] - color[i]));
      if (x % 2 == 0 && y % 2 == 0) half.push_back(mean);
    }
    level = half;
  }
  return worst;
}

TEST_F(ColorKey, FilteringAndMipmapsOfAnExportedTextureHaveNoFringe) {
  constexpr std::size_t side = 512;
  constexpr Pixel8 leaf{90, 200, 30, 255};
  Pixels tree(side * side, blue);
  for (std::size_t y = 300; y < 490; ++y)
    std::fill_n(&tree[y * side + 110 - (y - 300) / 2], y % 7 * (y - 299) / 6, leaf);
  store(side, {tree});
  const Material material{
      .texture = *host.register_content({.source = "/a.stored", .kind = "texture", .parameters = blue_key()})};
  const MeshData mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}}};
  const Bytes file = *host.encode({.source = "tree.glb", .input = *make_object(host, mesh, {&material, 1})});
  host.write("/embedded.png", file.chars().substr(file.chars().find("\x89PNG")));
  const Pixels exported = host.load<Texture>("/embedded.png")->to_pixels8();
  EXPECT_EQ(std::count(exported.begin(), exported.end(), leaf), std::count(tree.begin(), tree.end(), leaf));
  EXPECT_EQ(worst_fringe(exported, side, leaf), 0);

  std::replace(tree.begin(), tree.end(), blue, Pixel8{0, 0, 255, 0});
  EXPECT_GT(worst_fringe(tree, side, leaf), 200) << "a key that is only made clear shows";
}

TEST_F(ColorKey, EachFrameIsKeyedByItself) {
  store(2, {{red, blue}, {blue, blue}, {blue, green}});
  const Texture texture = *load();
  EXPECT_EQ(texture.to_pixels8(0), (Pixels{red, {255, 0, 0, 0}}));
  EXPECT_EQ(texture.to_pixels8(1), Pixels(2));
  EXPECT_EQ(texture.to_pixels8(2), (Pixels{{0, 255, 0, 0}, green}));
  EXPECT_EQ(texture.plays(), 7U);
}

TEST_F(ColorKey, WideChannelsKeepTheirTypeAndMatchAtEightBits) {
  store<std::uint16_t>(2, {{{100, 0, 65500, 65535}, {200, 0, 65535, 65535}}});
  EXPECT_EQ(load()->pixels<std::uint16_t>()[0], (Pixel16{200, 0, 65535, 0}));
  store<float>(2, {{{0, 0, 1, 1}, {0.5F, 0, 1, 1}}});
  EXPECT_EQ(load()->pixels<float>()[0], (PixelF{0.5F, 0, 1, 0}));
}

TEST_F(ColorKey, NearestTakesTheClosestPaletteEntryAndNeedsAPalette) {
  store(2, {{nearly_blue, red}}, {red, nearly_blue, green});
  EXPECT_EQ(load(blue_key("nearest"))->to_pixels8(), (Pixels{{255, 0, 0, 0}, red}));
  store(2, {{nearly_blue, red}}, {nearly_blue, blue, red});
  EXPECT_EQ(load(blue_key("nearest"))->to_pixels8(), (Pixels{nearly_blue, red}));
  store(2, {{nearly_blue, red}});
  EXPECT_EQ(load(blue_key("nearest"))->to_pixels8(), (Pixels{nearly_blue, red}));
}

TEST_F(ColorKey, EntriesWithinTheSameWholeDistanceTieAndTheFirstWins) {
  constexpr Pixel8 first{1, 1, 254, 255};  // 1.73 from blue.
  constexpr Pixel8 second{0, 0, 254, 255};
  store(2, {{first, second}}, {first, second});
  EXPECT_EQ(load(blue_key("nearest"))->to_pixels8(), (Pixels{{0, 0, 254, 0}, second}));
}

TEST_F(ColorKey, AKeyThatMatchesNothingGivesTheOneCachedImage) {
  store(1, {{red}});
  const Texture plain = *load({});
  EXPECT_EQ(load()->record(), plain.record());
  EXPECT_EQ(load({{"color_key", "#00ff00"}})->record(), plain.record());
}

TEST_F(ColorKey, TheDecodersFailureAndABadKeyAreReported) {
  host.write("/cut.bmp", "BM");
  const std::string said = messages(host.load<Texture>({.source = "/cut.bmp", .parameters = blue_key()}));
  EXPECT_NE(said.find("cut off"), std::string::npos) << said;
  store(1, {{red}});
  EXPECT_NE(messages(load({{"color_key", Numbers{{0, 0, 256}}}})).find("color_key"), std::string::npos);
}

class ColorKeyCorpus : public CorpusTest {
 protected:
  std::ptrdiff_t clear_pixels(const std::string& path, const Parameters& parameters) {
    const Pixels pixels = host.load<Texture>({.source = corpus("bve/" + path), .parameters = parameters})->to_pixels8();
    return std::count_if(pixels.begin(), pixels.end(), [](const Pixel8& pixel) { return pixel[3] == 0; });
  }

  TestHost host{{.files = native_file_system()}};
};

TEST_F(ColorKeyCorpus, RealTexturesLoseThePixelsThatOpenBveKeys) {
  for (const Row& row : table("bve/expected/colour_keys.tsv")) {
    const Parameters key = *parse_parameter("color_key", "[" + row.at("key_rgb") + "]");
    EXPECT_EQ(clear_pixels(row.at("path"), key), std::stol(row.at("alpha0_pixels_after_key"))) << row.at("path");
  }
}

TEST_F(ColorKeyCorpus, AKeyThatThePaletteLacksWorksOnlyAsNearest) {
  EXPECT_EQ(clear_pixels("cases/near_key/fence.bmp", blue_key()), 0);
  EXPECT_EQ(clear_pixels("cases/near_key/fence.bmp", blue_key("nearest")), 3);
}

}  // namespace
}  // namespace wayside::testing
