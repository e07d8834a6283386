// Taking decoded text apart: lines, fields, words and numbers. Nothing here depends on the locale.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wayside::sdk {

/// One line of a text.
struct Line {
  std::string_view text;     ///< Without its line end.
  std::uint32_t number = 0;  ///< From 1.
};

/// The lines of a text, ended by CRLF, LF or CR in any mixture: `for (const Line& line : Lines(text))`. A line end at
/// the very end starts no further line.
class Lines {
 public:
  struct End {};
  class Iterator {
   public:
    explicit Iterator(std::string_view text) : text_(text), feed_(text.find('\n')) { ++*this; }
    const Line& operator*() const { return line_; }
    bool operator==(End /*end*/) const { return done_; }
    Iterator& operator++() {
      done_ = next_ >= text_.size();
      if (done_) return *this;
      if (feed_ < next_) feed_ = text_.find('\n', next_);
      const std::string_view to_feed = text_.substr(next_, feed_ - next_);
      line_ = {to_feed.substr(0, to_feed.find('\r')), line_.number + 1};
      next_ += line_.text.size() + 1;
      if (next_ == feed_) ++next_;
      return *this;
    }

   private:
    std::string_view text_;
    std::size_t next_ = 0;
    std::size_t feed_;  // The next LF. Remembered, or a text with none would be searched whole for each line.
    Line line_;
    bool done_ = false;
  };

  explicit Lines(std::string_view text) : text_(text) {}
  [[nodiscard]] Iterator begin() const { return Iterator(text_); }
  [[nodiscard]] static End end() { return {}; }

 private:
  std::string_view text_;
};

/// The size in bytes of the blank that `text` starts with, or 0. Blanks are the space, ASCII's control characters, the
/// no-break and ideographic spaces, and the byte order marks that joining files leaves behind.
constexpr std::size_t leading_blank(std::string_view text) {
  if (text.empty()) return 0;
  const auto first = static_cast<unsigned char>(text.front());
  if (first < 0x80) return first <= ' ' ? 1 : 0;
  if (text.starts_with("\xC2\xA0")) return 2;
  return text.starts_with("\xE3\x80\x80") || text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

/// As leading_blank, at the end.
constexpr std::size_t trailing_blank(std::string_view text) {
  if (text.empty()) return 0;
  const auto last = static_cast<unsigned char>(text.back());
  if (last < 0x80) return last <= ' ' ? 1 : 0;
  if (text.ends_with("\xC2\xA0")) return 2;
  return text.ends_with("\xE3\x80\x80") || text.ends_with("\xEF\xBB\xBF") ? 3 : 0;
}

/// The text without the blanks at its start and its end.
constexpr std::string_view trim(std::string_view text) {
  while (const std::size_t size = leading_blank(text)) text.remove_prefix(size);
  while (const std::size_t size = trailing_blank(text)) text.remove_suffix(size);
  return text;
}

/// Takes from `rest` all up to the first `separator`, and that too, and gives it trimmed.
constexpr std::string_view take_field(std::string_view& rest, char separator) {
  const std::string_view field = rest.substr(0, rest.find(separator));
  rest.remove_prefix((std::min)(field.size() + 1, rest.size()));
  return trim(field);
}

/// The trimmed fields between separators, without the empty ones at the end.
std::vector<std::string_view> split(std::string_view text, char separator);

/// This and the functions that ignore case know only the letters of ASCII, which is enough for keywords.
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
std::string to_lower(std::string_view text);

constexpr bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return a.size() == b.size() &&
         std::equal(a.begin(), a.end(), b.begin(), [](char x, char y) { return to_lower(x) == to_lower(y); });
}
constexpr bool starts_ignoring_case(std::string_view text, std::string_view start) {
  return equals_ignoring_case(text.substr(0, start.size()), start);
}
bool contains_ignoring_case(std::string_view text, std::string_view part);

/// Takes from `rest` the longest decimal number that it starts with: sign, digits, fraction, exponent. With none, or
/// one too large for a double, `rest` stays as it is. The result is always finite.
std::optional<double> take_number(std::string_view& rest);

/// The text as a whole, but for blanks around it, as a decimal number.
std::optional<double> parse_number(std::string_view text);
/// The text as a whole, but for blanks around it, as a sign and digits.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// A name from a binary file as valid UTF-8: itself if it is that already, and otherwise read as CP1252.
std::string name_to_utf8(std::string_view bytes);

/// A piece of a user's text for a message: in single quotes, and cut short if it is long.
std::string quote(std::string_view text);

}  // namespace wayside::sdk
