// What a map's expressions give, and how keys and times are read.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace bve5 {

/// In bytes, as for a path. A string or a list's cell is copied wherever it is used, so it needs a bound.
inline constexpr std::size_t longest_text = 4096;

/// Null, a number or a string. The script keeps the strings.
using Datum = std::variant<std::monostate, double, std::string_view>;

/// Null is empty, and 1 is "1".
std::string text_of(const Datum& datum);
/// Null is 0. Nothing for a string that is no number.
std::optional<double> number_of(const Datum& datum);

/// A key without its case and the blanks around it, for looking up.
std::string folded(std::string_view key);

/// Seconds since midnight, from `hh:mm:ss`, `hh:mm` or a number of seconds.
std::optional<double> parse_time(std::string_view text);

}  // namespace bve5
