#include "scene/mipmaps.hpp"

#include <cstring>

namespace wayside::streaming {
namespace {

struct Picture {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Pixel8> pixels;
};

std::uint32_t half_of(std::uint32_t side) { return std::max(side / 2, 1U); }

Coverage coverage_of(std::span<const Pixel8> pixels) {
  bool clear = false;
  bool partly = false;
  for (const Pixel8& pixel : pixels) {
    clear = clear || pixel[3] == 0;
    partly = partly || (pixel[3] != 0 && pixel[3] != UINT8_MAX);
  }
  if (partly) return Coverage::blended;
  return clear ? Coverage::cut_out : Coverage::solid;
}

void multiply_by_alpha(std::span<Pixel8> pixels) {
  for (Pixel8& pixel : pixels) {
    for (std::size_t i = 0; i < 3; ++i) pixel[i] = static_cast<std::uint8_t>((pixel[i] * pixel[3] + 127) / UINT8_MAX);
  }
}

/// The mean of a rectangle of texels. With `by_alpha`, a clear one lends no colour unless all are clear.
Pixel8 mean_of(const Pixel8* corner, std::size_t pitch, unsigned columns, unsigned rows, bool by_alpha) {
  std::array<unsigned, 4> plain{};
  std::array<unsigned, 3> weighted{};
  for (unsigned y = 0; y < rows; ++y) {
    for (const Pixel8& pixel : std::span(corner + y * pitch, columns)) {
      for (std::size_t i = 0; i < plain.size(); ++i) plain[i] += pixel[i];
      for (std::size_t i = 0; i < weighted.size(); ++i) weighted[i] += unsigned{pixel[i]} * pixel[3];
    }
  }
  const auto over = [](unsigned sum, unsigned count) { return static_cast<std::uint8_t>((sum + count / 2) / count); };
  const unsigned count = std::max(columns * rows, 1U);
  const std::uint8_t alpha = over(plain[3], count);
  if (!by_alpha || plain[3] == 0) return {over(plain[0], count), over(plain[1], count), over(plain[2], count), alpha};
  return {over(weighted[0], plain[3]), over(weighted[1], plain[3]), over(weighted[2], plain[3]), alpha};
}

/// An odd side's last texel joins the two before it.
Picture halved(const Picture& from, bool by_alpha) {
  Picture to{half_of(from.width), half_of(from.height)};
  to.pixels.resize(std::size_t{to.width} * to.height);
  Pixel8* next = to.pixels.data();
  for (std::uint32_t y = 0; y < to.height; ++y) {
    const unsigned rows = y + 1 < to.height ? 2 : from.height - 2 * y;
    const Pixel8* corner = &from.pixels[std::size_t{2} * y * from.width];
    for (std::uint32_t x = 0; x < to.width; ++x, corner += 2) {
      const unsigned columns = x + 1 < to.width ? 2 : from.width - 2 * x;
      if (by_alpha || rows != 2 || columns != 2) {
        *next++ = mean_of(corner, from.width, columns, rows, by_alpha);
        continue;
      }
      const Pixel8* below = corner + from.width;
      for (std::size_t i = 0; i < next->size(); ++i) {
        (*next)[i] = static_cast<std::uint8_t>((corner[0][i] + corner[1][i] + below[0][i] + below[1][i] + 2) / 4);
      }
      ++next;
    }
  }
  return to;
}

void append_level(StreamTexture& texture, TextureLevel level, const void* bytes) {
  level.offset = texture.data.size();
  texture.levels.push_back(level);
  const auto* first = static_cast<const std::uint8_t*>(bytes);
  texture.data.insert(texture.data.end(), first, first + level.size);
}

/// The file's own data, unless some plugin has changed the pixels since they were decoded from it.
std::optional<StreamTexture> passed_through(const Texture& texture, const StreamSettings& settings) {
  const Content dxt = texture.child("dxt");
  const auto number = dxt.value<std::uint32_t>("number");
  const auto decoded = dxt.array<Pixel8>("decoded");
  const auto pixels = texture.pixels<std::uint8_t>();
  if ((number != 1 && number != 3 && number != 5) || texture.frame_count() != 1 || pixels.empty() ||
      dxt.value<std::uint32_t>("width") != texture.width() || decoded.size() != pixels.size() ||
      std::memcmp(decoded.data(), pixels.data(), pixels.size_bytes()) != 0) {
    return std::nullopt;
  }
  StreamTexture result{.format = std::array{TextureFormat::dxt1, TextureFormat::dxt3, TextureFormat::dxt5}[number / 2],
                       .coverage = coverage_of(pixels)};
  if (settings.premultiply && result.coverage != Coverage::solid) return std::nullopt;

  auto blocks = dxt.array<std::uint8_t>("blocks");
  for (TextureLevel level{.width = texture.width(), .height = texture.height()};;) {
    level.size =
        (std::uint64_t{level.width} + 3) / 4 * ((std::uint64_t{level.height} + 3) / 4) * (number == 1 ? 8 : 16);
    if (level.size > blocks.size()) break;
    const std::uint32_t side = std::max(level.width, level.height);
    if (side <= settings.largest_texture) append_level(result, level, blocks.data());
    if (side == 1) break;
    blocks = blocks.subspan(level.size);
    level = {0, static_cast<std::uint32_t>(result.levels.size()), half_of(level.width), half_of(level.height)};
  }
  if (result.levels.empty()) return std::nullopt;
  result.data.shrink_to_fit();
  return result;
}

std::size_t texels_with_mipmaps(std::uint32_t width, std::uint32_t height) {
  const std::size_t own = std::size_t{width} * height;
  return own <= 1 ? own : own + texels_with_mipmaps(half_of(width), half_of(height));
}

}  // namespace

Reference asking_for_dxt(Store& store, const Reference& reference) {
  if (reference.wrapped()) return reference;
  const Content parameters = *reference.parameters().set("keep_dxt", true).seal(store);
  return *Builder(store, reference).set("parameters", parameters).seal<Reference>();
}

StreamTexture make_mipmaps(const Texture& texture, const StreamSettings& settings, bool ignore_alpha) {
  if (settings.pass_dxt) {
    if (std::optional<StreamTexture> passed = passed_through(texture, settings)) return *std::move(passed);
  }
  StreamTexture result{.durations = {texture.durations().begin(), texture.durations().end()}, .plays = texture.plays()};
  for (std::uint32_t frame = 0; frame < texture.frame_count(); ++frame) {
    Picture picture{texture.width(), texture.height(), texture.to_pixels8(frame)};
    if (ignore_alpha) {
      for (Pixel8& pixel : picture.pixels) pixel[3] = UINT8_MAX;
    }
    const Coverage coverage = coverage_of(picture.pixels);
    result.coverage = std::max(result.coverage, coverage);
    if (coverage != Coverage::solid && settings.premultiply) multiply_by_alpha(picture.pixels);
    const bool by_alpha = coverage != Coverage::solid && !settings.premultiply;

    while (std::max(picture.width, picture.height) > settings.largest_texture) picture = halved(picture, by_alpha);
    result.data.reserve(texels_with_mipmaps(picture.width, picture.height) * sizeof(Pixel8) * texture.frame_count());
    for (std::uint32_t level = 0;; ++level) {
      append_level(result, {frame, level, picture.width, picture.height, 0, picture.pixels.size() * sizeof(Pixel8)},
                   picture.pixels.data());
      if (picture.pixels.size() <= 1) break;
      picture = halved(picture, by_alpha);
    }
  }
  return result;
}

StreamTexture plain_texture() {
  return {.levels = {{.width = 1, .height = 1, .size = sizeof(Pixel8)}},
          .data = std::vector<std::uint8_t>(sizeof(Pixel8), UINT8_MAX),
          .failed = true};
}

}  // namespace wayside::streaming
