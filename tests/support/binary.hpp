// Making the bytes of a binary file, and damaging them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

namespace wayside::testing {

/// Each value as `size` bytes, the lowest first.
inline std::string little(std::size_t size, std::initializer_list<std::int64_t> values) {
  std::string text;
  for (const std::int64_t value : values) {
    for (std::size_t i = 0; i < size; ++i) text += static_cast<char>(value >> (8 * i));
  }
  return text;
}

/// Each value as `size` bytes, the highest first.
inline std::string big(std::size_t size, std::initializer_list<std::int64_t> values) {
  std::string text;
  for (const std::int64_t value : values) {
    for (std::size_t i = size; i-- > 0;) text += static_cast<char>(value >> (8 * i));
  }
  return text;
}

inline std::string bytes(std::initializer_list<std::int64_t> values) { return little(1, values); }

/// The file with each of its bytes in turn made 0x00, 0x7F and 0xFF.
inline std::vector<std::string> with_each_byte_damaged(const std::string& file) {
  std::vector<std::string> copies;
  for (std::size_t at = 0; at < file.size(); ++at) {
    for (const char value : {'\x00', '\x7F', '\xFF'}) copies.emplace_back(file)[at] = value;
  }
  return copies;
}

}  // namespace wayside::testing
