// A texture: one picture, or the frames of an animated one.
#pragma once

#include <cmath>

#include <wayside/builder.hpp>

namespace wayside {

/// Red, green, blue and alpha: sRGB, with straight alpha. Channels are u8, u16, or f32 from 0 to 1.
template <class Channel>
using Pixel = std::array<Channel, 4>;
using Pixel8 = Pixel<std::uint8_t>;
using Pixel16 = Pixel<std::uint16_t>;
using PixelF = Pixel<float>;

/// The decoded pixels of a picture, or of each frame of an animated one.
class Texture : public View {
 public:
  static constexpr std::string_view type_name = "texture";
  using View::View;

  [[nodiscard]] std::uint32_t width() const { return value<std::uint32_t>("width"); }
  [[nodiscard]] std::uint32_t height() const { return value<std::uint32_t>("height"); }
  [[nodiscard]] std::size_t frame_count() const { return (std::max<std::size_t>)(durations().size(), 1); }
  /// Seconds for which each frame shows. Empty for a still picture.
  [[nodiscard]] std::span<const float> durations() const { return array<float>("durations"); }
  /// How many times the frames play. 0 is for ever.
  [[nodiscard]] std::uint32_t plays() const { return value<std::uint32_t>("plays"); }
  /// The colours of a file that was stored with a palette. Pixels are whole colours all the same.
  [[nodiscard]] std::span<const Pixel8> palette() const { return array<Pixel8>("palette"); }

  /// One whole frame, in rows from the top. Empty if the texture's channels are of another type.
  template <class Channel>
  [[nodiscard]] std::span<const Pixel<Channel>> pixels(std::size_t frame = 0) const {
    const auto all = array<Pixel<Channel>>("pixels");
    const std::size_t size = std::size_t{width()} * height();
    return all.empty() || frame >= frame_count() ? all.first(0) : all.subspan(frame * size, size);
  }

  /// A copy of one frame at 8 bits, rounded, whatever the texture's channels are.
  [[nodiscard]] std::vector<Pixel8> to_pixels8(std::size_t frame = 0) const {
    const auto direct = pixels<std::uint8_t>(frame);
    std::vector<Pixel8> narrow(direct.begin(), direct.end());
    const auto convert = [&](const auto wide, auto channel) {
      narrow.reserve(wide.size());
      for (const auto& p : wide) narrow.push_back({channel(p[0]), channel(p[1]), channel(p[2]), channel(p[3])});
    };
    convert(pixels<std::uint16_t>(frame), [](std::uint16_t c) { return static_cast<std::uint8_t>((c + 128) / 257); });
    convert(pixels<float>(frame),
            [](float c) { return static_cast<std::uint8_t>(std::lround(std::clamp(c, 0.0F, 1.0F) * 255)); });
    return narrow;
  }
};

/// Makes a texture in place. Check the size against Limit::samples first.
template <class Channel = std::uint8_t>
class TextureBuilder {
 public:
  TextureBuilder(Store& store, std::uint32_t width, std::uint32_t height, std::size_t frames = 1)
      : builder_(store, Texture::type_name), frame_size_(std::size_t{width} * height) {
    builder_.value("width", width).value("height", height);
    const bool overflows = frames != 0 && frame_size_ > SIZE_MAX / frames;
    pixels_ = builder_.allocate<Pixel<Channel>>("pixels", overflows ? SIZE_MAX : frame_size_ * frames);
  }

  /// Uninitialised: set every pixel of every frame.
  std::span<Pixel<Channel>> pixels(std::size_t frame = 0) { return pixels_.subspan(frame * frame_size_, frame_size_); }
  /// Needed for more than one frame: the seconds of each, and how many times they play (0 is for ever).
  void animate(std::span<const float> durations, std::uint32_t plays = 0) {
    builder_.copy("durations", durations).value("plays", plays);
  }
  void palette(std::span<const Pixel8> colors) { builder_.copy("palette", colors); }
  [[nodiscard]] Result<Texture> seal() const { return builder_.seal<Texture>(); }

 private:
  Builder builder_;
  std::size_t frame_size_;
  std::span<Pixel<Channel>> pixels_;
};

/// One frame of a texture as a still texture that shares its pixels.
inline Result<Texture> make_still(Store& store, const Texture& texture, std::size_t frame) {
  const wayside_array* all = texture.find_array("pixels");
  if (all == nullptr || frame >= texture.frame_count()) {
    return Error{Status::invalid, "the texture has no frame " + std::to_string(frame) + "; its frames are 0 to " +
                                      std::to_string(texture.frame_count() - 1)};
  }
  const std::size_t pixel_size = 4 * scalar_size(all->scalar);
  wayside_array one = *all;
  one.count /= texture.frame_count();
  one.data = static_cast<const std::uint8_t*>(all->data) + frame * one.count * pixel_size;
  return Builder(store, texture).remove("durations").remove("plays").share("pixels", one).seal<Texture>();
}

}  // namespace wayside
