// Taking a little-endian file apart, never past its end.
#pragma once

#include <bit>

#include <wayside/sdk/model.hpp>

namespace wayside::sdk {

class ByteReader {
 public:
  ByteReader(std::string_view bytes, std::size_t start) : bytes_(bytes), at_((std::min)(start, bytes.size())) {}

  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] Location place() const { return Location::at_byte(at_); }
  [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }

  std::string_view bytes(std::uint64_t size) {
    if (size > left()) fail("the file is cut off, or a length in it is wrong", place());
    return bytes_.substr(std::exchange(at_, at_ + size), size);
  }

  std::uint64_t number(std::size_t size) {
    const std::string_view stored = bytes(size);
    std::uint64_t value = 0;
    for (std::size_t i = size; i-- > 0;) value = value << 8U | static_cast<std::uint8_t>(stored[i]);
    return value;
  }
  double real(bool wide) {
    return wide ? std::bit_cast<double>(number(8)) : std::bit_cast<float>(static_cast<std::uint32_t>(number(4)));
  }

 private:
  std::string_view bytes_;
  std::size_t at_;
};

}  // namespace wayside::sdk
