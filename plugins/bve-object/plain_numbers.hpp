// The short way for the arguments that make up nearly all of a file: a few digits, with perhaps a sign and a point.
// Each function takes such a number and its comma from `rest`, or else takes nothing and gives false.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace bve_object {

class DigitScanner {
 public:
  explicit DigitScanner(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {
    while (at_ != end_ && *at_ == ' ') ++at_;
  }

  bool skip(char c) {
    if (at_ == end_ || *at_ != c) return false;
    ++at_;
    return true;
  }
  /// Appends digits to `whole`, and gives their count.
  std::size_t digits(std::uint64_t& whole) {
    const char* const start = at_;
    for (; at_ != end_ && static_cast<unsigned char>(*at_ - '0') < 10; ++at_) {
      whole = whole * 10 + static_cast<unsigned char>(*at_ - '0');
    }
    return static_cast<std::size_t>(at_ - start);
  }
  /// If the argument ends here, sets `rest` to those after it.
  bool finish(std::string_view& rest) {
    if (at_ != end_ && !skip(',')) return false;
    rest = {at_, static_cast<std::size_t>(end_ - at_)};
    return true;
  }

 private:
  const char* at_;
  const char* end_;
};

inline bool take_plain_integer(std::string_view& rest, std::int32_t& value) {
  DigitScanner scanner(rest);
  std::uint64_t whole = 0;
  const std::size_t count = scanner.digits(whole);
  if (count == 0 || count > 9 || !scanner.finish(rest)) return false;
  value = static_cast<std::int32_t>(whole);
  return true;
}

/// The number is a whole one over a power of ten, both exact as doubles, so one division rounds it correctly.
inline bool take_plain_number(std::string_view& rest, double& value) {
  static constexpr std::array<double, 16> powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  DigitScanner scanner(rest);
  std::uint64_t whole = 0;
  const bool negative = scanner.skip('-');
  const std::size_t units = scanner.digits(whole);
  const std::size_t decimals = scanner.skip('.') ? scanner.digits(whole) : 0;
  if (units + decimals == 0 || units + decimals >= powers.size() || !scanner.finish(rest)) return false;
  const auto magnitude = static_cast<std::int64_t>(whole);
  value = static_cast<double>(negative ? -magnitude : magnitude) / powers[decimals];
  return true;
}

}  // namespace bve_object
