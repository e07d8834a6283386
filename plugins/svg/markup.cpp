#include "markup.hpp"

#include <cmath>

#include <utf8proc.h>

#include <wayside/sdk/number_text.hpp>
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

std::string number(double value) { return std::isfinite(value) ? wayside::sdk::number_text(value, 3) : "0"; }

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

}  // namespace svg
