#include "markup.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include <wayside/sdk/text.hpp>

namespace svg {

std::string number(double value) {
  const double rounded = std::round(value * 1000) / 1000;
  if (!std::isfinite(rounded) || rounded == 0) return "0";
  std::array<char, 32> digits{};
  const auto format = std::abs(rounded) < 1e15 ? std::chars_format::fixed : std::chars_format::scientific;
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), rounded, format).ptr};
}

std::string escaped(std::string_view name) {
  const std::string decoded = wayside::sdk::name_to_utf8(name);
  std::string_view text = decoded;
  std::string out;
  while (!text.empty()) {
    const bool no_character = text.starts_with("\xEF\xBF\xBE") || text.starts_with("\xEF\xBF\xBF");
    const char c = no_character || static_cast<unsigned char>(text.front()) < ' ' ? ' ' : text.front();
    text.remove_prefix(no_character ? 3 : 1);
    switch (c) {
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
        out += c;
    }
  }
  return out;
}

double text_width(std::string_view text) {
  double width = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0xE3 || std::string_view("MWmw@%").find(c) != std::string_view::npos) {
      width += 1;  // From U+3000 on, most characters are square.
    } else if (std::string_view(" .,:;'!|()-Iijlftr").find(c) != std::string_view::npos) {
      width += 0.38;
    } else if (byte >= 0xC0 || (c >= 'A' && c <= 'Z')) {
      width += 0.75;
    } else if (byte < 0x80) {
      width += 0.64;
    }
  }
  return width;
}

std::string distance_text(double metres) {
  return std::abs(metres) < 1000 ? number(metres) + " m" : number(metres / 1000) + " km";
}

}  // namespace svg
