// The words and numbers of OBJ, MTL and STL text.
#pragma once

#include <cmath>
#include <utility>

#include <wayside/sdk/text.hpp>

namespace models {

/// Empty at the end.
inline std::string_view take_word(std::string_view& rest) {
  while (const std::size_t blank = wayside::sdk::leading_blank(rest)) rest.remove_prefix(blank);
  std::size_t size = 0;
  while (size < rest.size() && wayside::sdk::leading_blank(rest.substr(size)) == 0) ++size;
  return std::exchange(rest, rest.substr(size)).substr(0, size);
}

/// With a decimal point or comma. NaN for what C libraries print in place of a number, and for one beyond a float.
inline std::optional<float> to_real(std::string_view word) {
  if (word.ends_with(',')) word.remove_suffix(1);
  std::optional<double> number = wayside::sdk::parse_number(word);
  if (!number) {
    std::string pointed(word);
    std::replace(pointed.begin(), pointed.end(), ',', '.');
    number = wayside::sdk::parse_number(pointed);
  }
  if (number) return std::abs(*number) < 1e38 ? static_cast<float>(*number) : NAN;
  word.remove_prefix(word.starts_with('-') ? 1 : 0);
  for (const std::string_view start : {"nan", "inf", "1.#"}) {
    if (wayside::sdk::starts_ignoring_case(word, start)) return NAN;
  }
  return std::nullopt;
}

}  // namespace models
