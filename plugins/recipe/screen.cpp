// toml++ limits the nesting of lists and inline tables, but not that of dotted keys, and it recurses over both.
#include "recipe.hpp"

namespace wayside::recipe {

namespace {

constexpr std::size_t most_key_parts = 16;

/// The last character of the string that opens at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const bool is_long = text.substr(start).starts_with(triple);
  for (std::size_t at = start + (is_long ? 3 : 1); at < text.size(); ++at) {
    if (quote == '"' && text[at] == '\\') {
      ++at;
    } else if (!is_long && (text[at] == quote || text[at] == '\n')) {
      return at;
    } else if (text.substr(at).starts_with(triple)) {
      return std::min(text.find_first_not_of(quote, at), text.size()) - 1;
    }
  }
  return text.size();
}

}  // namespace

std::string screen(std::string_view text) {
  // TOML knows LF and CRLF, but not a CR alone.
  std::string lines(text);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i] == '\r' && (i + 1 == lines.size() || lines[i + 1] != '\n')) lines[i] = '\n';
  }
  std::size_t parts = 1;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const char c = lines[at];
    if (c == '"' || c == '\'') {
      at = end_of_string(lines, at);
    } else if (c == '#') {
      at = std::min(lines.find('\n', at), lines.size()) - 1;
    } else if (c == '\n' || c == ',' || c == '=') {
      parts = 1;
    } else if (c == '.' && ++parts > most_key_parts) {
      const std::string_view before = std::string_view(lines).substr(0, at);
      reject(static_cast<std::uint32_t>(1 + std::count(before.begin(), before.end(), '\n')),
             "a dotted key may have at most " + std::to_string(most_key_parts) +
                 " parts; if this is a list, put commas between its numbers");
    }
  }
  return lines;
}

}  // namespace wayside::recipe
