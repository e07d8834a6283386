// Numbers for people to read.
#pragma once

#include <array>
#include <charconv>
#include <string>

namespace wayside::viewer {

inline std::string fixed(double value, int decimals = 0) {
  std::array<char, 400> digits{};
  return {digits.begin(), std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, decimals).ptr};
}

}  // namespace wayside::viewer
