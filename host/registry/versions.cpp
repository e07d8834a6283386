#include "registry/versions.hpp"

#include <algorithm>
#include <compare>
#include <vector>

namespace wayside::host {

namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// A run of digits, or of other characters. Numbers stay text, so that none is too long.
struct VersionPart {
  bool is_word = false;
  std::size_t digits = 0;  ///< Of a number, without its leading zeros.
  std::string_view text;
  friend auto operator<=>(const VersionPart&, const VersionPart&) = default;
};

struct Version {
  std::vector<VersionPart> numbers;
  bool is_release = true;
  std::vector<VersionPart> pre_release;
  friend auto operator<=>(const Version&, const Version&) = default;
};

std::vector<VersionPart> version_parts(std::string_view text) {
  std::vector<VersionPart> parts;
  while (!text.empty()) {
    const std::string_view number = text.substr(0, text.find_first_not_of(decimal_digits));
    const std::string_view word = text.substr(0, text.find_first_of(".-0123456789"));
    if (!number.empty()) {
      const std::string_view value = number.substr(std::min(number.find_first_not_of('0'), number.size()));
      parts.push_back({false, value.size(), value});
    } else if (!word.empty()) {
      parts.push_back({true, 0, word});
    }
    text.remove_prefix(std::max({number.size(), word.size(), std::size_t{1}}));
  }
  return parts;
}

Version parse_version(std::string_view text) {
  if (text.starts_with('v') || text.starts_with('V')) text.remove_prefix(1);
  text = text.substr(0, text.find('+'));
  const std::size_t end = std::min(text.find_first_not_of(".0123456789"), text.size());
  Version version{version_parts(text.substr(0, end)), end == text.size(), version_parts(text.substr(end))};
  while (!version.numbers.empty() && version.numbers.back().digits == 0) version.numbers.pop_back();
  return version;
}

}  // namespace

bool is_older(std::string_view version, std::string_view than) { return parse_version(version) < parse_version(than); }

}  // namespace wayside::host
