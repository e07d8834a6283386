#include "obj_text.hpp"

#include <charconv>

namespace models {

void for_each_statement(std::string_view text,
                        const std::function<void(const std::string&, std::string_view, std::uint32_t)>& take) {
  std::string joined;
  std::uint32_t first_line = 0;
  const auto finish = [&](std::string_view rest) {
    const std::string keyword = wayside::sdk::to_lower(take_obj_word(rest));
    if (!keyword.empty()) take(keyword, wayside::sdk::trim(rest), first_line);
    joined.clear();
  };
  for (const wayside::sdk::Line& line : wayside::sdk::Lines(text)) {
    const std::string_view rest = wayside::sdk::trim(line.text);
    if (joined.empty()) first_line = line.number;
    if (rest.starts_with('#')) {
      take("#", wayside::sdk::trim(rest.substr(1)), line.number);
    } else if (rest.ends_with('\\')) {
      joined.append(rest).back() = ' ';
    } else {
      finish(joined.empty() ? rest : std::string_view(joined.append(rest)));
    }
  }
  finish(joined);
}

std::string_view take_obj_word(std::string_view& rest) {
  while (const std::size_t blank = wayside::sdk::leading_blank(rest)) rest.remove_prefix(blank);
  std::size_t size = 0;
  while (size < rest.size() && wayside::sdk::leading_blank(rest.substr(size)) == 0) ++size;
  return std::exchange(rest, rest.substr(size)).substr(0, size);
}

std::string_view without_remark(std::string_view rest) {
  std::size_t mark = rest.find('#');
  // Microsoft's C library prints what is no number as 1.#IND00.
  while (mark != std::string_view::npos && mark != 0 && rest[mark - 1] == '.') mark = rest.find('#', mark + 1);
  return wayside::sdk::trim(rest.substr(0, mark));
}

std::string_view without_quotes(std::string_view name) {
  return name.size() > 2 && name.starts_with('"') && name.ends_with('"') ? name.substr(1, name.size() - 2) : name;
}

std::optional<float> to_real(std::string_view word) {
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

void append_real(std::string& text, float number) {
  std::array<char, 32> digits{' '};
  text.append(digits.data(), std::to_chars(&digits[1], digits.data() + digits.size(), number).ptr);
}

}  // namespace models
