#include "keys.hpp"

#include <charconv>

#include <wayside/sdk/decimal_comma.hpp>

namespace bve_cab {
namespace {

/// With numbers within these bounds, or 0, every vertex of a panel fits a float.
std::optional<double> panel_number(std::string_view text) {
  const auto number = sdk::bve::loose_number(text);
  if (!number || std::abs(*number) > 1e9) return std::nullopt;
  return std::abs(*number) < 1e-9 ? 0 : *number;
}

}  // namespace

Keys::Keys(IHost& host, std::string_view path, const sdk::bve::Section& section)
    : host_(host), path_(path), section_(section), name_(sdk::bve::keyword(section.name)) {
  for (const sdk::bve::Setting& setting : section.settings) {
    if (!setting.key.empty()) lines_[sdk::bve::keyword(setting.key)] = {setting};
  }
}

wayside::Location Keys::at(std::string_view key) const {
  const auto line = lines_.find(key);
  return {std::string(path_), line == lines_.end() ? section_.line : line->second.setting.line};
}

std::string_view Keys::text(std::string_view key) {
  const auto line = lines_.find(key);
  if (line == lines_.end()) return {};
  line->second.used = true;
  return line->second.setting.value;
}

std::optional<double> Keys::number(std::string_view key) {
  const std::string_view value = text(key);
  const auto number = panel_number(value);
  if (!number && !value.empty()) reject(key, "it takes a number within 1e9 of 0; the default is used");
  if (number && sdk::has_decimal_comma(value)) {
    warn(key, "it is read only up to its comma" + sdk::decimal_comma_advice(value));
  }
  return number;
}

std::optional<Vec2d> Keys::pair(std::string_view key) {
  const std::string_view value = text(key);
  const std::vector<std::string_view> fields = sdk::split(value, ',');
  if (fields.empty()) return std::nullopt;
  const auto x = fields[0].empty() ? 0 : panel_number(fields[0]);
  const auto y = fields.size() > 1 ? panel_number(fields[1]) : std::nullopt;
  if (!x || !y) {
    reject(key, "it takes two numbers with a comma between them; the default is used");
    return std::nullopt;
  }
  if (fields.size() > 2) warn(key, "only two of its numbers are read" + sdk::decimal_comma_advice(value));
  return Vec2d{*x, *y};
}

std::optional<wayside::Vec3d> Keys::color(std::string_view key) {
  const std::string_view value = text(key);
  if (value.empty()) return std::nullopt;
  const char* end = value.data() + value.size();
  std::uint32_t rgb = 0;
  const auto read = std::from_chars(value.data() + 1, end, rgb, 16);
  if (value.front() != '#' || read.ec != std::errc() || read.ptr != end || rgb > 0xFFFFFFU) {
    reject(key, "it takes a colour such as #0000FF; the default is used");
    return std::nullopt;
  }
  const auto channel = [&](unsigned shift) { return static_cast<double>(rgb >> shift & 0xFFU); };
  return wayside::Vec3d{channel(16), channel(8), channel(0)};
}

bool Keys::flag(std::string_view key) {
  const std::string word = sdk::to_lower(text(key));
  if (word == "true" || word == "1") return true;
  if (!word.empty() && word != "false" && word != "0") reject(key, "it takes True or False; False is used");
  return false;
}

std::string Keys::about(std::string_view key) const {
  const auto line = lines_.find(key);
  return line == lines_.end() ? "[" + std::string(section_.name) + "]" : sdk::quote(line->second.setting.text);
}

void Keys::reject(std::string_view key, const std::string& problem) const {
  host_.error(about(key) + ": " + problem, at(key));
}

void Keys::warn(std::string_view key, const std::string& problem) const {
  host_.warn(about(key) + ": " + problem, at(key));
}

void Keys::report_unused() const {
  for (const sdk::bve::Setting& setting : section_.settings) {
    const auto line = lines_.find(sdk::bve::keyword(setting.key));
    if (line != lines_.end() && line->second.used) continue;
    host_.warn(sdk::quote(setting.text) + ": " + about({}) + " has no such key; line skipped",
               {std::string(path_), setting.line});
  }
}

}  // namespace bve_cab
