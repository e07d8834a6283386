#include "keying.hpp"

#include <numeric>

namespace color_key {
namespace {

using wayside::Pixel;
using wayside::Pixel8;
using wayside::Texture;

std::uint8_t narrow(std::uint16_t channel) { return static_cast<std::uint8_t>((channel + 128) / 257); }
std::uint8_t narrow(float channel) {
  return static_cast<std::uint8_t>(std::lround(std::clamp(channel, 0.0F, 1.0F) * 255));
}

/// An 8-bit pixel is handled as one number, which lets the compiler work on several at once.
template <class Channel>
using Texel = std::conditional_t<std::is_same_v<Channel, std::uint8_t>, std::uint32_t, Pixel<Channel>>;

template <class Channel>
Texel<Channel> load(const Pixel<Channel>& pixel) {
  Texel<Channel> texel;
  std::memcpy(&texel, &pixel, sizeof texel);
  return texel;
}
template <class Channel>
void store(Pixel<Channel>& pixel, Texel<Channel> texel) {
  std::memcpy(&pixel, &texel, sizeof texel);
}

std::uint32_t cleared(std::uint32_t texel) { return texel & load(Pixel8{255, 255, 255, 0}); }
template <class Channel>
Pixel<Channel> cleared(const Pixel<Channel>& texel) {
  return {texel[0], texel[1], texel[2], 0};
}

/// By a mask, since g++ makes a branch of `?:` here, and then goes texel by texel.
std::uint32_t choose(bool first, std::uint32_t a, std::uint32_t b) {
  const std::uint32_t mask = 0 - static_cast<std::uint32_t>(first);
  return (a & mask) | (b & ~mask);
}
template <class Channel>
Pixel<Channel> choose(bool first, const Pixel<Channel>& a, const Pixel<Channel>& b) {
  return first ? a : b;
}

bool is_hidden(std::uint32_t texel, std::uint32_t key) { return cleared(texel) == texel || cleared(texel) == key; }
template <class Channel>
bool is_hidden(const Pixel<Channel>& texel, std::uint32_t key) {
  return texel[3] <= 0 || load(Pixel8{narrow(texel[0]), narrow(texel[1]), narrow(texel[2]), 0}) == key;
}

/// In texels, to the one whose colour a texel has. A byte keeps the sweeps quick, so longer ones count as `farthest`.
using Distance = std::uint8_t;
constexpr Distance shows = 0;
constexpr Distance farthest = 254;
constexpr Distance no_color = 255;

/// The first place from `from` on that holds `wanted`, or the end.
std::size_t find(std::span<const Distance> distances, std::size_t from, Distance wanted) {
  const auto* found =
      static_cast<const Distance*>(std::memchr(distances.data() + from, wanted, distances.size() - from));
  return found == nullptr ? distances.size() : static_cast<std::size_t>(found - distances.data());
}

/// Some pixels, and the distance of each.
template <class Channel>
struct Stretch {
  std::span<Pixel<Channel>> pixels;
  std::span<Distance> distances;

  [[nodiscard]] Stretch part(std::size_t first, std::size_t count) const {
    return {pixels.subspan(first, count), distances.subspan(first, count)};
  }
};

template <class Channel>
void fill(std::span<Pixel<Channel>> pixels, Texel<Channel> texel) {
  for (Pixel<Channel>& pixel : pixels) store(pixel, texel);
}

/// Sets 1, 2, 3 and so on, up to `farthest`.
template <class Iterator>
void count_up(const Iterator& first, const Iterator& last) {
  const Iterator level = first + std::min<std::ptrdiff_t>(last - first, farthest);
  std::iota(first, level, Distance{1});
  std::fill(level, last, farthest);
}

/// Each run of hidden texels is shared between the two that show at its ends. False if the row has no such run.
template <class Channel>
bool spread_along(Stretch<Channel> row) {
  const auto [pixels, distances] = row;
  const std::size_t width = pixels.size();
  std::size_t end = 0;
  for (std::size_t begin = find(distances, 0, no_color); begin < width; begin = find(distances, end, no_color)) {
    end = find(distances, begin, shows);
    if (end - begin == width) {
      fill(pixels, {});
      break;
    }
    const std::size_t middle = begin == 0 ? begin : end == width ? end : (begin + end + 1) / 2;
    const Stretch left = row.part(begin, middle - begin);
    const Stretch right = row.part(middle, end - middle);
    if (begin > 0) fill(left.pixels, cleared(load(pixels[begin - 1])));
    if (end < width) fill(right.pixels, cleared(load(pixels[end])));
    count_up(left.distances.begin(), left.distances.end());
    count_up(right.distances.rbegin(), right.distances.rend());
  }
  return end != 0;
}

/// Takes each colour of the row above or below that comes from nearer than the row's own.
template <class Channel>
void spread_across(Stretch<Channel> from, Stretch<Channel> to) {
  for (std::size_t x = 0; x < to.pixels.size(); ++x) {
    const auto distance = static_cast<Distance>(from.distances[x] + (from.distances[x] < farthest ? 1 : 0));
    const Distance own_distance = to.distances[x];
    store(to.pixels[x], choose(distance < own_distance, cleared(load(from.pixels[x])), load(to.pixels[x])));
    to.distances[x] = std::min(distance, own_distance);
  }
}

/// Copies a frame, with each hidden texel in the colour of the nearest that shows. Distance along rows and columns can
/// be taken apart: find the nearest in each row, then sweep down the frame and up again.
template <class Channel>
void spread(wayside::v1::IHost& host, std::span<const Pixel<Channel>> source, Stretch<Channel> frame,
            std::size_t width) {
  const auto row = [&](std::size_t y) { return frame.part(y * width, width); };
  std::vector<bool> has_hidden(source.size() / width);
  for (std::size_t y = 0; y < has_hidden.size(); ++y) {
    if (y % 256 == 0) host.check_cancelled().value();
    std::copy_n(&source[y * width], width, row(y).pixels.begin());
    has_hidden[y] = spread_along(row(y));
    if (has_hidden[y] && y > 0) spread_across(row(y - 1), row(y));
  }
  for (std::size_t y = has_hidden.size() - 1; y-- > 0;) {
    if (has_hidden[y]) spread_across(row(y + 1), row(y));
  }
}

template <class Channel>
wayside::Result<Texture> keyed(wayside::v1::IHost& host, const Texture& texture, Rgb key) {
  const auto before = texture.array<Pixel<Channel>>("pixels");
  const std::uint32_t key_texel = load(Pixel8{key[0], key[1], key[2], 0});
  std::vector<Distance> distances(before.size());
  std::transform(before.begin(), before.end(), distances.begin(),
                 [=](const Pixel<Channel>& pixel) { return is_hidden(load(pixel), key_texel) ? no_color : shows; });
  if (find(distances, 0, no_color) == distances.size()) return texture;

  wayside::Builder builder(host, texture);
  const Stretch<Channel> after{builder.allocate<Pixel<Channel>>("pixels", before.size()), distances};
  const std::size_t size = before.size() / texture.frame_count();
  for (std::size_t first = 0; first < before.size(); first += size) {
    spread(host, before.subspan(first, size), after.part(first, size), texture.width());
  }
  return builder.seal<Texture>();
}

}  // namespace

Rgb nearest_entry(std::span<const Pixel8> palette, Rgb key) {
  const auto distance = [key](const Pixel8& color) {
    int sum = 0;
    for (std::size_t i = 0; i < key.size(); ++i) sum += (color[i] - key[i]) * (color[i] - key[i]);
    return static_cast<int>(std::sqrt(sum));  // Whole steps, so that ties fall as they do in openBVE.
  };
  const auto nearest = std::min_element(palette.begin(), palette.end(),
                                        [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
  return nearest == palette.end() ? key : Rgb{(*nearest)[0], (*nearest)[1], (*nearest)[2]};
}

wayside::Result<Texture> apply_key(wayside::v1::IHost& host, const Texture& texture, Rgb key) {
  if (!texture.pixels<std::uint8_t>().empty()) return keyed<std::uint8_t>(host, texture, key);
  if (!texture.pixels<std::uint16_t>().empty()) return keyed<std::uint16_t>(host, texture, key);
  return keyed<float>(host, texture, key);
}

}  // namespace color_key
