#include "json_text.hpp"

#include <cmath>

#include <utf8proc.h>

#include <wayside/result.hpp>
#include <wayside/sdk/number_text.hpp>

namespace glb {

Members& Members::raw(std::string_view key, std::string_view value) {
  text_.append(text_.empty() ? "\"" : ",\"").append(key).append("\":").append(value);
  return *this;
}

Members& Members::text(std::string_view key, std::string_view value) {
  constexpr std::string_view digits = "0123456789abcdef";
  raw(key, "\"");
  while (!value.empty()) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(value.data()), std::ssize(value), &code);
    const std::size_t taken = length > 0 ? static_cast<std::size_t>(length) : 1;
    if (length <= 0) {
      text_ += "\uFFFD";
    } else if (code < ' ' || code == '"' || code == '\\') {
      const auto byte = static_cast<std::size_t>(code);
      text_.append("\\u00").append({digits[byte / 16], digits[byte % 16]});
    } else {
      text_ += value.substr(0, taken);
    }
    value.remove_prefix(taken);
  }
  text_ += '"';
  return *this;
}

Members& Members::numbers(std::string_view key, std::span<const double> values) {
  raw(key, "[");
  for (const double value : values) {
    // Sealing keeps every other number finite.
    if (!std::isfinite(value)) throw wayside::Failure(wayside::failed("a placement is too far away or too large"));
    if (text_.back() != '[') text_ += ',';
    text_ += wayside::sdk::number_text(value);
  }
  text_ += ']';
  return *this;
}

}  // namespace glb
