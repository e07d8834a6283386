#include "value.hpp"

#include <array>
#include <charconv>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include <wayside/sdk/text.hpp>

namespace bve5 {

using namespace wayside;

std::string text_of(const Datum& datum) {
  if (const auto* text = std::get_if<std::string_view>(&datum)) return std::string(*text);
  const auto* number = std::get_if<double>(&datum);
  if (number == nullptr) return {};
  // With 15 digits, 0.1 + 0.2 is the key '0.3'. Adding 0 turns -0 into 0.
  std::array<char, 32> digits{};
  char* start = digits.data();
  return {start, std::to_chars(start, start + digits.size(), *number + 0.0, std::chars_format::general, 15).ptr};
}

std::optional<double> number_of(const Datum& datum) {
  if (const auto* text = std::get_if<std::string_view>(&datum)) return sdk::parse_number(*text);
  const auto* number = std::get_if<double>(&datum);
  return number != nullptr ? *number : 0;
}

std::string folded(std::string_view key) {
  key = sdk::trim(key);
  if (std::all_of(key.begin(), key.end(), [](char c) { return static_cast<unsigned char>(c) < 0x80; })) {
    return sdk::to_lower(key);
  }
  utf8proc_uint8_t* mapped = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(key.data()), std::ssize(key), &mapped, UTF8PROC_CASEFOLD);
  const std::unique_ptr<void, decltype(&std::free)> owner(mapped, &std::free);
  return size < 0 ? std::string(key) : std::string(mapped, mapped + size);
}

std::optional<double> parse_time(std::string_view text) {
  constexpr double longest = 1e6;
  const std::vector<std::string_view> parts = sdk::split(text, ':');
  if (parts.empty() || parts.size() > 3) return std::nullopt;
  double seconds = 0;
  for (const std::string_view part : parts) {
    const double number = sdk::parse_number(part).value_or(-1);
    if (number < 0 || number > longest) return std::nullopt;
    seconds = seconds * 60 + number;
  }
  return parts.size() == 2 ? seconds * 60 : seconds;
}

}  // namespace bve5
