// Naming the cause when a number was saved the way that much of the world writes it.
#pragma once

#include <string>
#include <string_view>

namespace wayside::sdk {

/// Whether a comma stands between two digits, as in `2,5`.
constexpr bool has_decimal_comma(std::string_view text) {
  const auto is_digit = [&](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == ',' && is_digit(at - 1) && is_digit(at + 1)) return true;
  }
  return false;
}

/// For the end of a message about `text`. Empty unless that has a decimal comma.
inline std::string decimal_comma_advice(std::string_view text) {
  return has_decimal_comma(text) ? ". Decimals need a point, not a comma" : "";
}

}  // namespace wayside::sdk
