#include "keying.hpp"

namespace color_key {
namespace {

using wayside::Pixel;
using wayside::Texture;

int narrow(std::uint8_t channel) { return channel; }
int narrow(std::uint16_t channel) { return (channel + 128) / 257; }
int narrow(float channel) { return static_cast<int>(std::lround(std::clamp(channel, 0.0F, 1.0F) * 255)); }

template <class Channel>
bool is_hidden(const Pixel<Channel>& pixel, Rgb key) {
  return pixel[3] <= 0 || (narrow(pixel[0]) == key[0] && narrow(pixel[1]) == key[1] && narrow(pixel[2]) == key[2]);
}

/// Gives clear texels their colours, ring by ring outwards from those that show.
template <class Channel>
class Spread {
 public:
  Spread(std::span<Pixel<Channel>> frame, std::size_t width) : frame_(frame), width_(width), colored_(frame.size()) {}

  void run(wayside::v1::IHost& host) {
    for (std::size_t at = 0; at < frame_.size(); ++at) colored_[at] = frame_[at][3] > 0;
    for (std::size_t at = 0; at < frame_.size(); ++at) {
      if (frame_[at][3] > 0) pass_on(at);
    }
    for (std::vector<std::size_t> ring; !reached_.empty();) {
      host.check_cancelled().value();
      ring.swap(reached_);
      reached_.clear();
      for (const std::size_t at : ring) pass_on(at);
    }
  }

 private:
  void pass_on(std::size_t from) {
    const std::size_t x = from % width_;
    if (x > 0) reach(from, from - 1);
    if (x + 1 < width_) reach(from, from + 1);
    if (from >= width_) reach(from, from - width_);
    if (from + width_ < frame_.size()) reach(from, from + width_);
  }

  void reach(std::size_t from, std::size_t to) {
    if (colored_[to] != 0) return;
    colored_[to] = 1;
    frame_[to] = {frame_[from][0], frame_[from][1], frame_[from][2], 0};
    reached_.push_back(to);
  }

  std::span<Pixel<Channel>> frame_;
  std::size_t width_;
  std::vector<std::uint8_t> colored_;
  std::vector<std::size_t> reached_;
};

template <class Channel>
wayside::Result<Texture> keyed(wayside::v1::IHost& host, const Texture& texture, Rgb key) {
  const auto before = texture.array<Pixel<Channel>>("pixels");
  const auto hidden = [key](const Pixel<Channel>& pixel) { return is_hidden(pixel, key); };
  if (std::none_of(before.begin(), before.end(), hidden)) return texture;

  wayside::Builder builder(host, texture);
  const auto after = builder.allocate<Pixel<Channel>>("pixels", before.size());
  std::replace_copy_if(before.begin(), before.end(), after.begin(), hidden, Pixel<Channel>{});
  const std::size_t frame_size = after.size() / texture.frame_count();
  for (std::size_t first = 0; first < after.size(); first += frame_size) {
    Spread<Channel>(after.subspan(first, frame_size), texture.width()).run(host);
  }
  return builder.seal<Texture>();
}

}  // namespace

Rgb nearest_entry(std::span<const wayside::Pixel8> palette, Rgb key) {
  const auto distance = [key](const wayside::Pixel8& color) {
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
