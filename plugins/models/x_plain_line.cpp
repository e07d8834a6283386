#include "x_plain_line.hpp"

#include <array>
#include <cstdint>

namespace models {
namespace {

/// A double holds these, and any number of 15 digits, exactly. Their quotient is therefore correctly rounded.
constexpr std::array powers_of_ten{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

bool is_gap(char c) { return c == ';' || c == ',' || c == ' ' || c == '\t'; }

/// Appends them to `value`, and gives how many there were.
std::size_t take_digits(const char*& at, const char* end, std::uint64_t& value) {
  const char* start = at;
  for (; at != end && *at >= '0' && *at <= '9'; ++at) value = value * 10 + static_cast<std::uint64_t>(*at - '0');
  return static_cast<std::size_t>(at - start);
}

bool append_plain_numbers(const char* at, const char* end, std::vector<double>& numbers) {
  int since_semicolon = 0;
  while (at != end) {
    if (is_gap(*at)) {
      if (*at++ != ';') continue;
      if (since_semicolon == 2) return false;  // As in `1,5;`.
      since_semicolon = 0;
      continue;
    }
    const bool negative = *at == '-';
    if (negative) ++at;
    std::uint64_t digits = 0;
    const std::size_t whole = take_digits(at, end, digits);
    const std::size_t decimals = at != end && *at == '.' ? take_digits(++at, end, digits) : 0;
    if (whole == 0 || whole + decimals >= powers_of_ten.size() || (at != end && !is_gap(*at))) return false;
    const double size = static_cast<double>(static_cast<std::int64_t>(digits)) / powers_of_ten[decimals];
    numbers.push_back(negative ? -size : size);
    ++since_semicolon;
  }
  return true;
}

}  // namespace

bool read_plain_line(std::string_view line, std::vector<double>& numbers) {
  const std::size_t before = numbers.size();
  if (append_plain_numbers(line.data(), line.data() + line.size(), numbers)) return true;
  numbers.resize(before);
  return false;
}

}  // namespace models
