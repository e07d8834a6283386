// PNG and APNG, from files put together here with zlib alone, and the .png exporter.
#include <zlib.h>

#include "image_test.hpp"

namespace wayside::testing {
namespace {

using Pixels = std::vector<Pixel8>;

const Bytef* raw(const std::string& text) { return reinterpret_cast<const Bytef*>(text.data()); }

std::string chunk(const std::string& name, const std::string& data) {
  const auto checksum = static_cast<std::int64_t>(crc32_z(0, raw(name + data), data.size() + 4));
  return big(4, {std::ssize(data)}) + name + data + big(4, {checksum});
}

/// Each row goes unfiltered.
std::string packed(const std::vector<std::string>& rows) {
  std::string plain;
  for (const std::string& row : rows) plain.append(1, '\0').append(row);
  uLongf size = compressBound(plain.size());
  std::string stream(size, '\0');
  compress(reinterpret_cast<Bytef*>(stream.data()), &size, raw(plain), plain.size());
  return stream.substr(0, size);
}

std::string png(int width, int height, int bits, int type, const std::string& chunks, int interlace = 0) {
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", big(4, {width, height}) + bytes({bits, type, 0, 0, interlace})) + chunks +
         chunk("IEND", "");
}

std::string one_row(const std::string& row) { return chunk("IDAT", packed({row})); }

/// Red, green, blue, clear, and white that is a fifth opaque.
std::string palette() {
  return chunk("PLTE", big(3, {0xFF0000, 0x00FF00, 0x0000FF, 0, 0xFFFFFF})) +
         chunk("tRNS", bytes({255, 255, 255, 0, 51}));
}

struct Frame {
  int left = 0;
  std::string row;
  int dispose = 0;
  int blend = 0;
};

/// Four pixels in one row. Frame n shows for (n + 1) / 4 s.
std::string apng(const std::vector<Frame>& frames, const std::string& fallback = {}) {
  std::string chunks = chunk("acTL", big(4, {std::ssize(frames), 3})) + palette() + fallback;
  int sequence = 0;
  int quarters = 0;
  for (const Frame& frame : frames) {
    chunks += chunk("fcTL", big(4, {sequence++, std::ssize(frame.row), 1, frame.left, 0}) + big(2, {++quarters, 4}) +
                                bytes({frame.dispose, frame.blend}));
    const bool first = quarters == 1 && fallback.empty();
    chunks += first ? one_row(frame.row) : chunk("fdAT", big(4, {sequence++}) + packed({frame.row}));
  }
  return png(4, 1, 8, 3, chunks);
}

using Png = ImageTest;

TEST_F(Png, EveryColourTypeBecomesRgba) {
  EXPECT_EQ(pixels(png(2, 1, 2, 0, one_row(bytes({0b01'11'0000})))), (Pixels{{85, 85, 85, 255}, {255, 255, 255, 255}}));
  EXPECT_EQ(pixels(png(1, 1, 8, 2, one_row(bytes({1, 2, 3})))), (Pixels{{1, 2, 3, 255}}));
  EXPECT_EQ(pixels(png(1, 1, 8, 4, one_row(bytes({7, 8})))), (Pixels{{7, 7, 7, 8}}));
  EXPECT_EQ(pixels(png(1, 1, 8, 6, one_row(bytes({1, 2, 3, 4})))), (Pixels{{1, 2, 3, 4}}));
  EXPECT_EQ(shown(png(3, 1, 4, 3, palette() + one_row(bytes({0x23, 0x00})))), "B.R");
}

TEST_F(Png, ThePaletteIsKeptWithItsAlpha) {
  const Texture texture = *load(png(1, 1, 8, 3, palette() + one_row(bytes({0}))));
  ASSERT_EQ(texture.palette().size(), 5U);
  EXPECT_EQ(texture.palette()[4], (Pixel8{255, 255, 255, 51}));
}

TEST_F(Png, ATransparentColourIsClear) {
  EXPECT_EQ(shown(png(2, 1, 8, 2, chunk("tRNS", big(2, {0, 0, 255})) + one_row(big(3, {0x0000FF, 0xFF0000})))), ".R");
}

TEST_F(Png, SixteenBitsAreKeptAndGammaIsNotApplied) {
  const Texture texture = *load(png(1, 1, 16, 0, chunk("gAMA", big(4, {100'000})) + one_row(big(2, {0x1234}))));
  ASSERT_EQ(texture.pixels<std::uint16_t>().size(), 1U);
  EXPECT_EQ(texture.pixels<std::uint16_t>()[0], (Pixel16{0x1234, 0x1234, 0x1234, 0xFFFF}));
}

TEST_F(Png, InterlacedPassesArePutInPlace) {
  // Of Adam7's passes over 3 by 2 pixels, the first has (0, 0), the fourth (2, 0), the sixth (1, 0), the last row 1.
  const std::string passes = packed({bytes({0}), bytes({2}), bytes({1}), bytes({3, 0, 1})});
  EXPECT_EQ(shown(png(3, 2, 8, 3, palette() + chunk("IDAT", passes), 1)), "RGB/.RG");
}

TEST_F(Png, FramesAreKeptClearedOrUndone) {
  const std::string file = apng({{0, bytes({0, 0, 0, 0})}, {1, bytes({1, 1}), 2}, {2, bytes({2}), 1}, {0, bytes({1})}});
  EXPECT_EQ(shown(file), "RRRR RGGR RRBR GR.R");
  EXPECT_EQ(described(file), "4x1x4");
  const Texture texture = *load(file);
  EXPECT_EQ(std::vector(texture.durations().begin(), texture.durations().end()), (std::vector{.25F, .5F, .75F, 1.F}));
  EXPECT_EQ(texture.plays(), 3U);
}

TEST_F(Png, AFrameReplacesThePictureOrIsLaidOverIt) {
  const Texture texture = *load(apng({{0, bytes({0, 0, 3, 0})}, {0, bytes({3, 4, 4}), 0, 1}, {0, bytes({3})}}));
  EXPECT_EQ(texture.to_pixels8(1),
            (Pixels{{255, 0, 0, 255}, {255, 51, 51, 255}, {255, 255, 255, 51}, {255, 0, 0, 255}}));
  EXPECT_EQ(texture.to_pixels8(2)[0][3], 0);
}

TEST_F(Png, APictureForOlderProgramsIsNoFrame) {
  EXPECT_EQ(shown(apng({{0, bytes({1, 1, 1, 1})}, {3, bytes({2})}}, one_row(bytes({0, 0, 0, 0})))), "GGGG GGGB");
}

TEST_F(Png, DescribingSkipsLongChunksAndNeedsNoPixels) {
  const std::string start = chunk("tEXt", std::string(9000, 'x')) + chunk("acTL", big(4, {12, 0}));
  EXPECT_EQ(described(png(640, 480, 8, 6, start)), "640x480x12");
}

TEST_F(Png, BadFilesAreRefusedWithTheCause) {
  expect_refusal(png(1, 2, 8, 0, one_row("a")), "the PNG is damaged");
  expect_refusal(png(1, 1, 8, 0, ""), "at byte 33: the PNG has no pixels");
  expect_refusal(png(INT32_MAX, INT32_MAX, 8, 0, one_row("a")), "limits.samples");
  expect_refusal(png(4, 1, 8, 0, chunk("acTL", big(4, {INT32_MAX, 0})) + one_row("abcd")), "limits.samples");
  expect_refusal(png(4, 1, 8, 0, chunk("acTL", big(4, {2, 0})) + one_row("abcd")), "its header says 2");
  expect_refusal(apng({{0, bytes({0, 0, 0, 0})}, {3, bytes({1, 1})}}), "outside the picture");
  expect_refusal(png(1, 1, 8, 0, one_row("a")).erase(4, 1), "line endings");
  host.configure({});
  expect_refusal(png(1 << 28, 1, 16, 6, one_row("a")), "cut off in its pixels");
}

TEST_F(Png, AnAlphaTableThatIsTooLongOrMisplacedStillApplies) {
  const std::string colors = chunk("PLTE", big(3, {0xFF0000, 0x00FF00}));
  const std::string alphas = chunk("tRNS", bytes({0}));
  const std::string row = one_row(bytes({0, 1}));
  EXPECT_EQ(shown(png(2, 1, 8, 3, colors + chunk("tRNS", bytes({0, 255, 255, 255})) + row)), ".G");
  EXPECT_EQ(shown(png(2, 1, 8, 3, colors + row + alphas)), ".G");
  EXPECT_EQ(shown(png(2, 1, 8, 3, alphas + colors + row)), ".G");
  EXPECT_EQ(shown(png(2, 1, 1, 3, palette() + one_row(bytes({0x40})))), "RG");
}

TEST_F(Png, AWrongChecksumIsForgiven) {
  std::string row = one_row(bytes({0, 255}));
  row.back() ^= 1;
  EXPECT_TRUE(shown(png(2, 1, 8, 0, row)).ends_with("a checksum in the PNG is wrong, so its pixels may be too\nKW"));
  std::string stream = packed({bytes({0, 255})});
  stream.back() ^= 1;
  EXPECT_EQ(shown(png(2, 1, 8, 0, chunk("IDAT", stream))), "KW");
}

TEST_F(Png, PixelsMaySpanManyChunksAndDeflateBlocks) {
  // With their filter bytes, 255 of these rows fill a block of 65,535 bytes exactly.
  for (const int height : {254, 255, 256}) {
    std::vector<std::string> rows;
    Pixels expected;
    for (int i = 0; i < 256 * height; ++i) {
      const auto grey = static_cast<std::uint8_t>(i % 251 * (i / 256));
      if (i % 256 == 0) rows.emplace_back();
      rows.back() += static_cast<char>(grey);
      expected.push_back({grey, grey, grey, 255});
    }
    const std::string stream = packed(rows);
    std::string chunks = chunk("IDAT", "");
    for (std::size_t at = 0; at < stream.size(); at += 1000) chunks += chunk("IDAT", stream.substr(at, 1000));
    EXPECT_EQ(pixels(png(256, height, 8, 0, chunks)), expected);
  }
}

TEST_F(Png, WhatFollowsTheLastRowIsIgnored) {
  const std::string row = bytes({0, 255});
  EXPECT_EQ(shown(png(2, 1, 8, 0, chunk("IDAT", packed({row, row})))), "KW");
  EXPECT_EQ(shown(png(2, 1, 8, 0, chunk("IDAT", packed({row, std::string(9000, 'x')})))), "KW");
  EXPECT_EQ(shown(png(2, 1, 8, 0, chunk("IDAT", packed({row}) + "more"))), "KW");
}

TEST_F(Png, AFaultInTheRowsIsPlacedInTheFileAsItIsStored) {
  // One row of 3,000 pixels is two of 1,499 and a byte over, and the second then starts with no filter's number.
  const std::string stream = packed({std::string(3000, 'x')});
  expect_refusal(png(1499, 2, 8, 0, chunk("IDAT", stream)),
                 "at byte " + std::to_string(33 + 8 + stream.size()) + ": the PNG is damaged: bad adaptive filter");
}

TEST_F(Png, DamageIsSurvived) {
  expect_damage_is_survived(png(2, 1, 16, 4, one_row("abcdefgh")));
  expect_damage_is_survived(apng({{0, bytes({0, 0, 0, 0})}, {1, bytes({1, 4}), 2, 1}}));
}

class PngExport : public ImageTest {
 protected:
  template <class Channel, class Color>
  Texture painted(std::uint32_t width, const Color& color) {
    TextureBuilder<Channel> texture(host, width, 2);
    for (std::uint32_t i = 0; i < width * 2; ++i) texture.pixels()[i] = color(i);
    return *texture.seal();
  }
  Outcome<Bytes> encode(const Texture& texture, const Parameters& parameters = {}) {
    return host.encode({.source = "out.png", .parameters = parameters, .input = texture});
  }
  std::string file_of(const Texture& texture, const Parameters& parameters = {}) {
    return std::string(encode(texture, parameters)->chars());
  }
};

TEST_F(PngExport, TheSmallestColourTypeThatLosesNothingIsUsed) {
  constexpr std::size_t color_type = 25;
  for (const auto& [width, alpha, type] : {std::array{128, 9, 3}, {129, 255, 2}, {129, 9, 6}}) {
    const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
    const Texture texture = painted<std::uint8_t>(static_cast<std::uint32_t>(width), [&, a = alpha](std::uint32_t i) {
      return Pixel8{byte(i), byte(i >> 8U), 3, byte(i == 5 ? a : 255)};
    });
    EXPECT_EQ(file_of(texture)[color_type], type);
    EXPECT_EQ(pixels(file_of(texture)), texture.to_pixels8());
  }
}

TEST_F(PngExport, WideChannelsAreWrittenWithSixteenBits) {
  const Texture wide = painted<std::uint16_t>(1, [](std::uint32_t) { return Pixel16{0x0102, 3, 0xFF00, 0xFFFF}; });
  EXPECT_EQ(load(file_of(wide))->pixels<std::uint16_t>()[1], (Pixel16{0x0102, 3, 0xFF00, 0xFFFF}));
  const Texture real = painted<float>(1, [](std::uint32_t) { return PixelF{0, 0.2F, 1, 0.6F}; });
  EXPECT_EQ(load(file_of(real))->pixels<std::uint16_t>()[1], (Pixel16{0, 13107, 65535, 39321}));
}

TEST_F(PngExport, TheFrameParameterPicksAFrame) {
  const Texture texture = *load(apng({{0, bytes({0, 0, 0, 0})}, {1, bytes({2})}}));
  EXPECT_EQ(shown(file_of(texture)), "RRRR");
  EXPECT_EQ(shown(file_of(texture, {{"frame", 1}})), "RBRR");
  EXPECT_NE(messages(encode(texture, {{"frame", 2}})).find("no frame 2"), std::string::npos);
}

}  // namespace
}  // namespace wayside::testing
