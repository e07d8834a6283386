#include "wave.hpp"

namespace sound {
namespace {

constexpr std::size_t chunk_header_bytes = 8;

/// Bytes that the text lacks count as 0.
std::uint64_t number_in(std::string_view text, std::size_t at, std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t i = std::min(at + size, text.size()); i-- > at;)
    value = value << 8U | static_cast<std::uint8_t>(text[i]);
  return value;
}

std::string chunk_header(std::string name, std::uint64_t size) {
  for (const unsigned shift : {0U, 8U, 16U, 24U}) {
    name.push_back(static_cast<char>(std::min<std::uint64_t>(size, UINT32_MAX) >> shift));
  }
  return name;
}

bool starts_with_whole_chunk(std::string_view bytes) {
  const std::string_view name = bytes.substr(0, 4);
  return number_in(bytes, 4, 4) + chunk_header_bytes <= bytes.size() &&
         std::all_of(name.begin(), name.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

}  // namespace

Wave::Wave(std::string_view file) {
  if (!file.starts_with("RIFF")) return;
  for (std::size_t at = 12; at + chunk_header_bytes <= file.size();) {
    const std::string_view name = file.substr(at, 4);
    std::uint64_t size = number_in(file, at + 4, 4);
    at += chunk_header_bytes;
    const std::string_view rest = file.substr(at);
    if (name == "data" && size == 0 && !rest.empty() && !starts_with_whole_chunk(rest)) {
      size = rest.size();
      unsized_ = true;
    }
    if (name == "fmt " && format_.empty()) format_ = rest.substr(0, size);
    if (name == "data") pieces_.push_back({{rest.substr(0, size), at}, size});
    if (name == "slnt") pieces_.push_back({.silent_frames = number_in(rest, 0, 4)});
    // A list of such pieces, after its four letters, is read as if they stood by themselves.
    at += name == "LIST" && rest.starts_with("wavl") ? 4 : size + size % 2;
    // What follows the size that the file gives for itself is not its own, unless that size is plainly wrong.
    if (!pieces_.empty() && at >= number_in(file, 4, 4) + chunk_header_bytes) break;
  }
}

std::optional<Part> Wave::mpeg_stream() const {
  const std::uint64_t coding = number_in(format_, 0, 2);
  if ((coding != 0x50 && coding != 0x55) || pieces_.empty()) return std::nullopt;
  return pieces_.front().samples;
}

std::optional<std::string> Wave::mended(wayside::v1::IHost& host) const {
  if (format_.empty() || (!unsized_ && pieces_.size() < 2)) return std::nullopt;
  const std::uint64_t frame_bytes = number_in(format_, 12, 2);
  const std::uint64_t bits = number_in(format_, 14, 2);
  const std::uint64_t sample_bytes = std::max<std::uint64_t>((bits + 7) / 8, 1);
  const std::uint64_t coding = number_in(format_, 0, 2);
  const bool is_plain = coding == 1 || coding == 3 || coding == 0xFFFE;
  std::string samples;
  std::uint64_t stated = 0;
  std::uint64_t silent_bytes = 0;
  for (const Piece& piece : pieces_) {
    if (piece.silent_frames > 0 && !is_plain) {
      host.warn("a silence between compressed samples is left out");
      continue;
    }
    const std::uint64_t silence = piece.silent_frames * frame_bytes;
    host.check_limit(wayside::Limit::file_bytes, samples.size() + silence, "bytes of samples").value();
    host.check_limit(wayside::Limit::samples, (silent_bytes += silence) / sample_bytes, "silent samples").value();
    samples.append(piece.samples.bytes).append(silence, bits <= 8 ? '\x80' : '\0');
    stated += piece.stated_bytes + silence;
  }
  const std::string head = "WAVE" + chunk_header("fmt ", format_.size()) + std::string(format_) +
                           std::string(format_.size() % 2, '\0') + chunk_header("data", stated);
  return samples.insert(0, chunk_header("RIFF", head.size() + stated) + head);
}

}  // namespace sound
