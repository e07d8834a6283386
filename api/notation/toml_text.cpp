// From the bytes of a TOML file to text that toml++ can safely parse.
#include <algorithm>

#include <iconv.h>

#include <wayside/notation/toml.hpp>

namespace wayside {

namespace {

constexpr unsigned most_key_parts = 64;

std::string from_utf16(std::string bytes, const char* encoding, const std::string& file) {
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t from_left = bytes.size();
  std::size_t to_left = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &from, &from_left, &to, &to_left);
    iconv_close(converter);
  }
  if (from_left > 0) {
    throw Failure({Status::invalid,
                   "this is neither UTF-8 nor UTF-16; save the file as UTF-8",
                   {file, 0, bytes.size() - from_left}});
  }
  return text.erase(text.size() - to_left);
}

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
    } else if (is_long && text.substr(at).starts_with(triple)) {
      return std::min(text.find_first_not_of(quote, at), text.size()) - 1;
    }
  }
  return text.size();
}

/// toml++ bounds the nesting of values but not the parts of a dotted key, and it recurses through both.
void check_keys(std::string_view text, const std::string& file) {
  unsigned parts = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"' || c == '\'') {
      at = end_of_string(text, at);
    } else if (c == '#') {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if (c == '\n' || c == ',' || c == '=') {
      parts = 1;
    } else if (c == '.' && ++parts > most_key_parts) {
      const std::string_view before = text.substr(0, at);
      const auto line = static_cast<std::uint32_t>(1 + std::count(before.begin(), before.end(), '\n'));
      throw Failure({Status::invalid,
                     "a key has more than " + std::to_string(most_key_parts) +
                         " parts; if this is a list, put commas between its numbers",
                     {file, line}});
    }
  }
}

}  // namespace

std::string detail::prepare_toml(std::string_view bytes, const std::string& file) {
  std::string text(bytes);
  // Without a byte order mark, UTF-16 still shows: TOML starts with ASCII and has no zero bytes.
  if (bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0')) {
    text = from_utf16(std::move(text), "UTF-16BE", file);
  } else if (bytes.starts_with("\xFF\xFE") || bytes.find('\0') == 1) {
    text = from_utf16(std::move(text), "UTF-16LE", file);
  }
  if (text.ends_with('\x1A')) text.pop_back();  // The end of a file, to DOS.
  // TOML knows LF and CRLF, but not a CR alone.
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  check_keys(text, file);
  return text;
}

}  // namespace wayside
