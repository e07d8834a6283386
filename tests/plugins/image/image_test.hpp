// What the tests of every image format share.
#pragma once

#include <gtest/gtest.h>

#include <wayside/testing.hpp>
#include <wayside/texture.hpp>

#include "support/binary.hpp"

namespace wayside::testing {

class ImageTest : public ::testing::Test {
 protected:
  /// The name says BMP whatever the bytes are, since the bytes must decide.
  Outcome<Texture> load(const std::string& file) {
    host.write("/picture.bmp", file);
    return host.load<Texture>("/picture.bmp");
  }

  /// Rows apart by '/' and frames by ' '. Red, green, blue, white and black (K) by their letters, and '.' for clear.
  static std::string sketch(const Texture& texture) {
    constexpr std::array<Pixel8, 5> known{
        {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}, {0, 0, 0, 255}}};
    std::string text;
    for (std::size_t frame = 0; frame < texture.frame_count(); ++frame) {
      const std::vector<Pixel8> pixels = texture.to_pixels8(frame);
      for (std::size_t i = 0; i < pixels.size(); ++i) {
        if (i % texture.width() == 0 && !text.empty()) text += i == 0 ? ' ' : '/';
        text += pixels[i][3] == 0 ? '.' : "RGBWK?"[std::find(known.begin(), known.end(), pixels[i]) - known.begin()];
      }
    }
    return text;
  }

  /// The sketch of a file, after any messages about it.
  std::string shown(const std::string& file) {
    const auto texture = load(file);
    return messages(texture) + (texture ? sketch(*texture) : "");
  }

  std::vector<Pixel8> pixels(const std::string& file) { return load(file)->to_pixels8(); }

  /// Such as "3x2x1".
  std::string described(const std::string& file) {
    host.write("/picture.bmp", file);
    const Parameters facts = *host.describe({.source = "/picture.bmp"});
    return std::to_string(facts.integer("width")) + "x" + std::to_string(facts.integer("height")) + "x" +
           std::to_string(facts.integer("frames"));
  }

  void expect_refusal(const std::string& file, const std::string& cause) {
    const auto texture = load(file);
    ASSERT_FALSE(texture);
    const std::string said = messages(texture);
    EXPECT_TRUE(said.find("picture.bmp") != std::string::npos && said.find(cause) != std::string::npos) << said;
  }

  /// A copy that is cut off either says so or lacks nothing, and a damaged one loads or is refused by name.
  void expect_damage_is_survived(const std::string& file) {
    const std::string whole = digest(*load(file));
    for (std::size_t size = 0; size < file.size(); ++size) {
      const auto texture = load(file.substr(0, size));
      EXPECT_TRUE(!messages(texture).empty() || digest(*texture) == whole) << "cut to " << size << " bytes";
    }
    for (const std::string& damaged : with_each_byte_damaged(file)) {
      const auto texture = load(damaged);
      EXPECT_TRUE(texture || messages(texture).find("picture.bmp") != std::string::npos) << messages(texture);
      EXPECT_EQ(messages(texture).find("exception"), std::string::npos) << messages(texture);
    }
  }

  TestHost host{{.configuration = Configuration{.limits = {.samples = 100'000}}}};
};

}  // namespace wayside::testing
