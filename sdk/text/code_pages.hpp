// Encodings by name, over iconv, uchardet and utf8proc.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wayside::sdk::detail {

struct Decoded {
  std::string text;
  std::size_t first_fault = std::string::npos;  ///< Where in `text` the first U+FFFD was put for a bad sequence.

  [[nodiscard]] bool clean() const { return first_fault == std::string::npos; }
};

/// iconv's name for the encoding as Windows programs write it.
std::string iconv_name(std::string_view encoding);

/// Into UTF-8. Nothing if iconv does not know the encoding.
std::optional<Decoded> decode(std::string_view bytes, const std::string& encoding);

/// The likeliest encoding by the statistics of languages, and CP1252 if none is likely.
std::string likeliest_encoding(std::string_view bytes);

bool is_ascii(std::string_view bytes);
bool is_utf8(std::string_view bytes);

}  // namespace wayside::sdk::detail
