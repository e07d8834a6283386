#include "ogg.hpp"

namespace sound {
namespace {

constexpr std::size_t page_header_bytes = 27;

/// The size of the table that follows a page's header, which has a byte for each segment of its body.
std::size_t segments_of(std::string_view page) { return static_cast<std::uint8_t>(page[page_header_bytes - 1]); }

/// Opus leaves the meaning of its channels open, but for its mapping family 1.
bool has_vorbis_order(std::string_view stream) {
  const std::string_view packet = stream.substr(page_header_bytes + segments_of(stream), 19);
  return packet.starts_with("\1vorbis") || (packet.starts_with("OpusHead") && packet.ends_with('\1'));
}

}  // namespace

std::vector<Part> chained_streams(std::string_view file) {
  std::vector<Part> streams{{file, 0}};
  bool has_begun = false;  // The first pages of streams that play together all come before any other page.
  for (std::size_t at = 0; (at = file.find("OggS", at)) != std::string_view::npos;) {
    const std::string_view page = file.substr(at);
    if (page.size() < page_header_bytes) break;
    const bool is_first = (page[5] & 2) != 0;
    if (is_first && has_begun) {
      streams.back().bytes.remove_suffix(page.size());
      streams.push_back({page, at});
    }
    has_begun = !is_first;
    at += page_header_bytes;
    for (const char size : page.substr(page_header_bytes, segments_of(page)))
      at += 1U + static_cast<std::uint8_t>(size);
  }
  return streams;
}

void order_channels(std::string_view stream, Samples& samples) {
  // For each of WAV's channels, its place in Vorbis, which has the centre second and the low frequencies last.
  constexpr std::array<std::string_view, 9> places{"", "", "", "021", "", "02134", "021534", "0216534", "02175634"};
  if (samples.channels >= places.size() || places[samples.channels].empty() || !has_vorbis_order(stream)) return;
  std::array<float, 8> stored{};
  for (auto next = samples.values.begin(); next != samples.values.end();) {
    std::copy_n(next, samples.channels, stored.begin());
    for (const char place : places[samples.channels]) *next++ = stored[static_cast<std::size_t>(place - '0')];
  }
}

}  // namespace sound
