#include "command.hpp"

#include <numbers>

#include <wayside/sdk/bve.hpp>
#include <wayside/sdk/decimal_comma.hpp>

namespace bve_route {

namespace {

/// No argument is larger, so nothing that is worked out from arguments overflows.
constexpr double largest_number = 2147483647;

bool is_letter(char c) { return sdk::to_lower(c) >= 'a' && sdk::to_lower(c) <= 'z'; }

/// A number followed by words, as opposed to one with a unit such as `4m`.
bool looks_like_remark(std::string_view text) {
  const auto three_letters = [](char a, bool /*wanted*/) { return is_letter(a); };
  return text.size() > 4 && std::search_n(text.begin(), text.end(), 3, true, three_letters) != text.end();
}

std::optional<double> digits(std::string_view text) {
  if (text.empty() || text.size() > 6 || text.find_first_not_of("0123456789") != std::string_view::npos) return {};
  return sdk::parse_number(text);
}

std::optional<double> parse_time(std::string_view text) {
  const std::size_t mark = text.find_first_of(".:");
  const auto hours = digits(sdk::trim(text.substr(0, mark)));
  if (!hours) return std::nullopt;
  if (mark == std::string_view::npos) return *hours * 3600;
  std::string_view rest = text.substr(mark + 1);
  const std::string_view minute_text = rest.substr(0, std::min<std::size_t>(rest.find_first_of(".:"), 2));
  rest.remove_prefix(minute_text.size());
  if (rest.starts_with('.') || rest.starts_with(':')) rest.remove_prefix(1);
  const auto minutes = digits(minute_text);
  const auto seconds = rest.empty() ? 0.0 : digits(rest.substr(0, 2));
  if (!minutes || !seconds) return std::nullopt;
  return *hours * 3600 + *minutes * 60 + *seconds;
}

}  // namespace

std::optional<double> Units::metres(std::string_view text, std::optional<double> (*number)(std::string_view)) const {
  double sum = 0;
  for (std::size_t unit = length.size(); unit-- > 0;) {
    const std::size_t colon = text.rfind(':');
    const auto part = number(text.substr(colon + 1));
    if (!part) return std::nullopt;
    sum += *part * length[unit];
    if (colon == std::string_view::npos) return sum;
    text = text.substr(0, colon);
  }
  return std::nullopt;
}

void Command::start(const Statement& statement) {
  statement_ = statement;
  arguments_.clear();
  for (std::string_view rest = statement.arguments; !rest.empty();) arguments_.push_back(sdk::take_field(rest, ';'));
}

Command Command::with_arguments(Place place, std::span<const std::string_view> names,
                                std::span<const std::string> arguments) const {
  Command other = *this;
  other.statement_.place = place;
  other.names_ = names;
  other.arguments_.assign(arguments.begin(), arguments.end());
  return other;
}

std::string Command::mention(std::size_t i) const {
  return (i < names_.size() ? std::string(names_[i]) : "argument " + std::to_string(i + 1)) + ", " +
         sdk::quote(text(i));
}

void Command::reject(std::size_t i, const std::string& fault) const { error(mention(i) + ", " + fault); }

double Command::checked(std::size_t i, std::optional<double> value, double otherwise) const {
  if (!value) {
    reject(i, "is no number; the default is used. A remark needs a comma before its semicolon");
  } else if (!(std::abs(*value) <= largest_number)) {
    reject(i, "is too large; the default is used");
  } else {
    if (sdk::has_decimal_comma(text(i))) {
      warn(mention(i) +
           ", is read only up to its comma. Decimals need a point, and arguments a semicolon between them");
    } else if (looks_like_remark(text(i))) {
      warn(mention(i) + ", counts as a number; if it is a remark, put a comma before its semicolon");
    }
    return *value;
  }
  return otherwise;
}

double Command::number(std::size_t i, double otherwise) const {
  return has(i) ? checked(i, sdk::bve::loose_number(text(i)), otherwise) : otherwise;
}

double Command::positive(std::size_t i, double otherwise) const {
  const double value = number(i, otherwise);
  if (value > 0) return value;
  reject(i, "must be above 0; the default is used");
  return otherwise;
}

double Command::length(std::size_t i, double otherwise) const {
  if (!has(i)) return otherwise;
  auto value = units_.metres(text(i), sdk::bve::loose_number);
  // A colon that separates no parts is merely where the number ends.
  if (!value) value = units_.metres(text(i).substr(0, text(i).find(':')), sdk::bve::loose_number);
  return checked(i, value, otherwise);
}

double Command::speed(std::size_t i) const {
  const double value = number(i);
  if (value < 0) reject(i, "is a negative speed; 0 is used");
  return std::max(value, 0.0) * units_.speed;
}

double Command::angle(std::size_t i, double otherwise_degrees) const {
  return number(i, otherwise_degrees) * (std::numbers::pi / 180);
}

std::int32_t Command::integer(std::size_t i, std::int32_t otherwise) const {
  return static_cast<std::int32_t>(std::nearbyint(number(i, otherwise)));
}

std::int32_t Command::choice(std::size_t i, std::int32_t lowest, std::int32_t highest, std::int32_t otherwise) const {
  const std::int32_t value = integer(i, otherwise);
  if (value >= lowest && value <= highest) return value;
  reject(i, "must be from " + std::to_string(lowest) + " to " + std::to_string(highest) + "; the default is used");
  return otherwise;
}

std::optional<std::uint32_t> Command::natural(std::size_t i, std::uint32_t otherwise) const {
  const std::int32_t value = integer(i, static_cast<std::int32_t>(otherwise));
  if (value >= 0) return static_cast<std::uint32_t>(value);
  reject(i, "must not be negative; skipped");
  return std::nullopt;
}

Color Command::color(std::size_t i, double otherwise) const {
  const auto part = [&](std::size_t at) {
    const double value = std::nearbyint(number(at, otherwise));
    if (value < 0 || value > 255) reject(at, "must be from 0 to 255; the nearest of those is used");
    return static_cast<float>(std::clamp(value, 0.0, 255.0) / 255);
  };
  return {part(i), part(i + 1), part(i + 2)};
}

std::optional<Side> Command::side(std::size_t i, Side zero) const {
  if (!has(i)) return std::nullopt;
  if (is(i, "l") || is(i, "left")) return Side::left;
  if (is(i, "r") || is(i, "right")) return Side::right;
  if (is(i, "b") || is(i, "both")) return Side::both;
  if (is(i, "n") || is(i, "none") || is(i, "neither")) return Side::none;
  if (const auto value = sdk::bve::loose_integer(text(i))) {
    if (*value == 0) return zero;
    return *value < 0 ? Side::left : Side::right;
  }
  reject(i, "is no side, such as -1, 0, 1, L or R");
  return std::nullopt;
}

std::int32_t Command::post_side(std::size_t i) const {
  if (sdk::bve::loose_integer(text(i))) return integer(i);
  const auto named = side(i, Side::none);
  return named == Side::left ? -1 : named == Side::right ? 1 : 0;
}

double Command::amount(std::size_t i, double otherwise) const {
  const double value = number(i, otherwise);
  if (value >= 0) return value;
  reject(i, "must not be negative; the default is used");
  return otherwise;
}

std::uint32_t Command::natural_or_zero(std::size_t i) const {
  const std::int32_t value = integer(i);
  if (value < 0) reject(i, "must not be negative; 0 is used");
  return static_cast<std::uint32_t>(std::max(value, 0));
}

std::optional<double> Command::time(std::string_view text) const {
  text = sdk::trim(text);
  if (text.empty() || text == ".") return std::nullopt;
  std::string packed(text);
  std::erase(packed, ' ');
  const auto seconds = parse_time(packed);
  if (!seconds) error(sdk::quote(text) + " is no time, such as 9.3130 for 09:31:30; left unset");
  return seconds;
}

}  // namespace bve_route
