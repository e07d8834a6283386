#include "markup.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include <utf8proc.h>

#include <wayside/sdk/text.hpp>

namespace svg {
namespace {

/// Calls `visit(point, bytes)` for each code point of a name.
template <class Visit>
void for_each_code_point(std::string_view name, Visit visit) {
  const std::string text = wayside::sdk::name_to_utf8(name);
  for (std::string_view rest = text; !rest.empty();) {
    utf8proc_int32_t point = 0;
    const auto size = static_cast<std::size_t>(
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()), std::ssize(rest), &point));
    visit(point, rest.substr(0, size));
    rest = rest.substr(size);
  }
}

}  // namespace

std::string number(double value) {
  const double rounded = std::round(value * 1000) / 1000;
  if (!std::isfinite(rounded) || rounded == 0) return "0";
  std::array<char, 32> digits{};
  const auto format = std::abs(rounded) < 1e15 ? std::chars_format::fixed : std::chars_format::scientific;
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), rounded, format).ptr};
}

std::string escaped(std::string_view name) {
  std::string out;
  for_each_code_point(name, [&](std::int32_t point, std::string_view bytes) {
    switch (point) {
      case '&':
        out += "&amp;";
        break;
      case '<':
        out += "&lt;";
        break;
      case '>':
        out += "&gt;";
        break;
      case '"':
        out += "&quot;";
        break;
      default:
        out += point < ' ' || point == 0xFFFE || point == 0xFFFF ? " " : bytes;
    }
  });
  return out;
}

double text_width(std::string_view text) {
  double width = 0;
  for_each_code_point(text, [&](std::int32_t point, std::string_view bytes) {
    if (point >= 0x3000 || std::string_view("MWmw@%").find(bytes) != std::string_view::npos) {
      width += 1;  // From U+3000 on, most characters are square.
    } else if (std::string_view(" .,:;'!|()-Iijlftr").find(bytes) != std::string_view::npos) {
      width += 0.38;
    } else {
      width += point >= 0x80 || (point >= 'A' && point <= 'Z') ? 0.75 : 0.64;
    }
  });
  return width;
}

std::string distance_text(double metres) {
  return std::abs(metres) < 1000 ? number(metres) + " m" : number(metres / 1000) + " km";
}

}  // namespace svg
