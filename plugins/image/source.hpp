// An image file as the decoders see it: bytes that are fetched as they are asked for, and never read past their end.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/texture.hpp>

namespace image {

using wayside::Pixel8;
using wayside::Texture;
using ByteSpan = std::span<const std::uint8_t>;

/// What a header says.
struct Facts {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::size_t frames = 1;
};

[[noreturn]] inline void fail(std::string cause, std::uint64_t offset) {
  throw wayside::Failure(wayside::failed(std::move(cause), wayside::Location::at_byte(offset)));
}

[[noreturn]] inline void fail_cut_off(std::string_view part, std::uint64_t offset) {
  fail("the file is cut off in " + std::string(part) + "; get a whole copy", offset);
}

inline std::uint32_t little_endian(ByteSpan bytes, std::size_t at, std::size_t size) {
  std::uint32_t value = 0;
  for (std::size_t i = size; i-- > 0;) value = value << 8U | bytes[at + i];
  return value;
}

inline std::uint32_t big_endian(ByteSpan bytes, std::size_t at, std::size_t size) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < size; ++i) value = value << 8U | bytes[at + i];
  return value;
}

inline std::string_view as_text(ByteSpan bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

class Source {
 public:
  enum class Reading { headers, whole };

  /// When reading headers, a span is valid until the next is asked for. Otherwise, as long as the source.
  Source(wayside::v1::IHost& host, std::string_view path, Reading reading) : host_(host), path_(path) {
    if (reading == Reading::whole) fetch(0, 0);
  }

  [[nodiscard]] wayside::v1::IHost& host() const { return host_; }

  ByteSpan whole() {
    if (start_ != 0 || !ends_file_) fetch(0, 0);
    return window_;
  }
  /// Fewer than `size` bytes only where the file ends.
  ByteSpan up_to(std::uint64_t offset, std::uint64_t size) {
    if (offset < start_ || (!ends_file_ && offset + size > start_ + window_.size())) {
      fetch(offset, std::max(size, window_bytes));
    }
    const ByteSpan rest = window_.subspan(std::min<std::uint64_t>(offset - start_, window_.size()));
    return rest.first(std::min<std::uint64_t>(size, rest.size()));
  }
  /// All `size` bytes of `part`, such as "its palette".
  ByteSpan exactly(std::uint64_t offset, std::uint64_t size, std::string_view part) {
    const ByteSpan bytes = up_to(offset, size);
    if (bytes.size() < size) fail_cut_off(part, bytes.empty() ? whole().size() : offset + bytes.size());
    return bytes;
  }

  /// Fails if a texture of that size may not be made.
  void check_size(const Facts& facts) const {
    const std::uint64_t area = std::uint64_t{facts.width} * facts.height;
    const std::uint64_t pixels = area > UINT64_MAX / facts.frames ? UINT64_MAX : area * facts.frames;
    host_.check_limit(wayside::Limit::samples, pixels, "pixels").value();
  }
  /// Call it for each row. Now and then it fails if the call was cancelled.
  void poll(std::size_t row) const {
    if (row % 64 == 63) host_.check_cancelled().value();
  }

 private:
  static constexpr std::uint64_t window_bytes = 512;

  void fetch(std::uint64_t offset, std::uint64_t size) {
    held_ = *host_.read(path_, offset, size);
    window_ = held_.data();
    start_ = offset;
    ends_file_ = size == 0 || window_.size() < size;
  }

  wayside::v1::IHost& host_;
  std::string_view path_;
  wayside::Bytes held_;
  ByteSpan window_;
  std::uint64_t start_ = 0;
  bool ends_file_ = false;
};

/// The facts of a still picture whose header gives its size at `offset`.
inline Facts still_of_size(std::int64_t width, std::int64_t height, std::uint64_t offset) {
  if (width <= 0 || height <= 0 || width > INT32_MAX || height > INT32_MAX) {
    fail("the header gives an impossible size, " + std::to_string(width) + " by " + std::to_string(height) + " pixels",
         offset);
  }
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

}  // namespace image
