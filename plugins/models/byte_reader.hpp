// Taking a little-endian file apart, never past its end.
#pragma once

#include <bit>

#include <wayside/result.hpp>

namespace models {

using wayside::Location;

[[noreturn]] inline void fail(std::string cause, Location place = {}) {
  throw wayside::Failure(wayside::failed(std::move(cause), std::move(place)));
}

class ByteReader {
 public:
  ByteReader(std::string_view bytes, std::size_t start) : bytes_(bytes), at_(std::min(start, bytes.size())) {}

  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] Location place() const { return Location::at_byte(at_); }
  [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }

  std::string_view bytes(std::uint64_t size) {
    if (size > left()) fail("the file is cut off, or a length in it is wrong", place());
    return bytes_.substr(std::exchange(at_, at_ + size), size);
  }
  /// The next `size` bytes, with their offsets in the file.
  ByteReader part(std::uint64_t size) {
    const std::size_t start = at_;
    bytes(size);
    return {bytes_.substr(0, at_), start};
  }
  /// Takes a text and the 0 that ends it.
  void skip_name() {
    while (number(1) != 0) {
    }
  }

  std::uint64_t number(std::size_t size) {
    const std::string_view stored = bytes(size);
    std::uint64_t value = 0;
    for (std::size_t i = size; i-- > 0;) value = value << 8U | static_cast<std::uint8_t>(stored[i]);
    return value;
  }
  /// A number that must be below `count`. `what` is a plural.
  std::uint64_t index(std::size_t size, std::uint64_t count, std::string_view what) {
    const std::uint64_t value = number(size);
    if (value < count) return value;
    fail("the index " + std::to_string(value) + " is that of none of the " + std::to_string(count) + " " +
             std::string(what),
         Location::at_byte(at_ - size));
  }
  double real(bool wide) {
    return wide ? std::bit_cast<double>(number(8)) : std::bit_cast<float>(static_cast<std::uint32_t>(number(4)));
  }

 private:
  std::string_view bytes_;
  std::size_t at_;
};

inline void append_word(std::string& file, std::uint64_t word) {
  for (const unsigned shift : {0U, 8U, 16U, 24U}) file.push_back(static_cast<char>(word >> shift));
}

}  // namespace models
