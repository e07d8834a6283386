// Pixels as BMP, TGA and DDS pack them: an index into a palette, or channels under bit masks.
#pragma once

#include <bit>

#include "source.hpp"

namespace image {

inline constexpr Pixel8 black{0, 0, 0, 255};

/// Red, green, blue and alpha.
using Masks = std::array<std::uint32_t, 4>;

/// Widens or narrows masked channels to 8 bits. With no mask, a colour is 0 and alpha is solid.
class MaskedChannels {
 public:
  explicit MaskedChannels(const Masks& masks) : masks_(masks) {}

  [[nodiscard]] Pixel8 unpack(std::uint32_t packed) const {
    Pixel8 pixel = black;
    for (std::size_t i = 0; i < 4; ++i) {
      if (masks_[i] == 0) continue;
      const int shift = std::countr_zero(masks_[i]);
      const std::uint64_t most = masks_[i] >> shift;
      const std::uint64_t value = (packed & masks_[i]) >> shift;
      pixel[i] = static_cast<std::uint8_t>(most == 255 ? value : (value * 255 + most / 2) / most);
    }
    return pixel;
  }

  /// Fills `row` from little-endian pixels of `size` bytes each.
  void unpack_row(ByteSpan bytes, std::size_t size, std::span<Pixel8> row) const {
    for (std::size_t x = 0; x < row.size(); ++x) row[x] = unpack(little_endian(bytes, x * size, size));
  }

 private:
  Masks masks_;
};

/// Colours by index. Real files use indices past the end of their palette, and those show as black.
class Palette {
 public:
  static constexpr std::size_t most = 256;

  void add(Pixel8 color) {
    if (size_ < most) colors_[size_++] = color;
  }
  Pixel8 operator[](std::size_t index) {
    if (index < size_) return colors_[index];
    stray_ = index;
    return black;
  }
  [[nodiscard]] std::span<const Pixel8> colors() const { return std::span(colors_).first(size_); }

  /// Warns if a pixel had no colour.
  void report_strays(wayside::v1::IHost& host) const {
    if (!stray_) return;
    host.warn("a pixel uses colour " + std::to_string(*stray_) + ", but the palette has " + std::to_string(size_) +
              "; such pixels are black");
  }

 private:
  std::array<Pixel8, most> colors_;
  std::size_t size_ = 0;
  std::optional<std::size_t> stray_;
};

/// Programs that know nothing of alpha leave it 0 throughout, and mean a solid picture.
inline void make_solid_if_all_clear(std::span<Pixel8> pixels) {
  if (std::any_of(pixels.begin(), pixels.end(), [](const Pixel8& pixel) { return pixel[3] != 0; })) return;
  for (Pixel8& pixel : pixels) pixel[3] = 255;
}

/// For colours that were stored multiplied by their alpha.
inline void straighten_alpha(std::span<Pixel8> pixels) {
  for (Pixel8& pixel : pixels) {
    const unsigned alpha = pixel[3];
    for (std::size_t i = 0; i < 3 && alpha != 0; ++i) {
      pixel[i] = static_cast<std::uint8_t>(std::min((pixel[i] * 255U + alpha / 2) / alpha, 255U));
    }
  }
}

}  // namespace image
