#include "directives.hpp"

#include <utf8proc.h>

#include <wayside/sdk/bve.hpp>

namespace bve_route {

namespace {

/// Repeated text may come to this part of the limit on a file's size.
constexpr std::uint64_t allowance_divisor = 64;

/// Of the directive that `text` starts with. $Else and $EndIf may have none.
std::size_t opening_bracket(std::string_view text) {
  const std::size_t end = text.find_first_of("(;");
  return end != std::string_view::npos && text[end] == '(' ? end : std::string_view::npos;
}

}  // namespace

Directive directive_at(std::string_view text) {
  static constexpr std::pair<std::string_view, Directive> names[]{
      {"$chr", Directive::character}, {"$chrascii", Directive::character}, {"$chruni", Directive::character},
      {"$rnd", Directive::random},    {"$sub", Directive::slot},           {"$include", Directive::include},
      {"$if", Directive::start_if},   {"$elseif", Directive::else_if},     {"$else", Directive::otherwise},
      {"$endif", Directive::end_if}};
  for (const auto& [name, directive] : names) {
    if (!sdk::starts_ignoring_case(text, name)) continue;
    const std::string_view rest = sdk::trim(text.substr(name.size()));
    const bool may_be_bare = directive == Directive::otherwise || directive == Directive::end_if;
    if (rest.starts_with('(') || (may_be_bare && (rest.empty() || rest.starts_with(';')))) return directive;
  }
  return Directive::none;
}

Directives::Directives(Problems& problems, const Parameters& parameters, std::uint64_t file_bytes)
    : problems_(problems),
      random_(static_cast<std::uint64_t>(parameters.integer("seed"))),
      lowest_(parameters.text("random") == "lowest"),
      allowance_(file_bytes / allowance_divisor) {}

void Directives::charge(std::uint64_t bytes, Place place) {
  repeated_ += bytes;
  if (repeated_ <= allowance_) return;
  throw Failure({Status::over_limit,
                 "$Include and $Sub repeat more than " + std::to_string(allowance_) + " bytes of text, which is 1/" +
                     std::to_string(allowance_divisor) +
                     " of limits.file_bytes; if that is intended, raise that limit in the configuration",
                 problems_.locate(place)});
}

std::size_t Directives::draw(std::span<const double> weights) {
  return lowest_ || weights.size() == 1 ? 0 : std::min(random_.weighted(weights), weights.size() - 1);
}

std::string Directives::arguments(std::string_view text, Place place) {
  text.remove_prefix(text.find('(') + 1);
  std::size_t end = 0;
  for (std::size_t depth = 0; end < text.size() && (text[end] != ')' || depth > 0); ++end) {
    if (text[end] == '(') ++depth;
    if (text[end] == ')') --depth;
  }
  const std::string_view after = sdk::trim(text.substr(std::min(end + 1, text.size())));
  if (end == text.size()) problems_.warn(place, "a directive lacks its closing parenthesis");
  if (!after.empty() && after.front() != ';') {
    problems_.error(place, sdk::quote(after) + " follows a directive without a comma between them; skipped");
  }
  return expand(sdk::trim(text.substr(0, end)), place);
}

std::string Directives::expand(std::string_view text, Place place) {
  struct Open {
    Directive directive;
    std::size_t start;  // In `out`.
  };
  std::vector<Open> open;
  std::string out;
  std::optional<std::string> assigned;
  std::size_t assigned_from = 0;
  const auto close = [&] {
    const Open last = open.back();
    open.pop_back();
    if (last.directive == Directive::none) return out.push_back(')');
    const std::string inside = out.substr(last.start);
    out.resize(last.start);
    if (last.directive == Directive::slot && open.empty() && !assigned && sdk::trim(text).starts_with('=')) {
      text.remove_prefix(text.find('=') + 1);
      assigned = inside;
      assigned_from = out.size();
    } else {
      out += paste(last.directive, inside, place);
    }
  };

  while (!text.empty()) {
    const char c = text.front();
    const Directive directive = c == '$' ? directive_at(text) : Directive::none;
    const std::size_t bracket = directive == Directive::none ? std::string_view::npos : opening_bracket(text);
    text.remove_prefix(bracket == std::string_view::npos ? 1 : bracket + 1);
    if (bracket != std::string_view::npos) {
      open.push_back({directive, out.size()});
    } else if (c == ')' && !open.empty()) {
      close();
    } else {
      if (c == '(' && !open.empty()) open.push_back({Directive::none, 0});
      out += c;
    }
  }
  if (!open.empty()) problems_.warn(place, "a directive lacks its closing parenthesis");
  while (!open.empty()) close();
  if (assigned) {
    assign(*assigned, std::string_view(out).substr(assigned_from), place);
    out.resize(assigned_from);
  }
  return out;
}

std::string Directives::paste(Directive directive, std::string_view arguments, Place place) {
  if (directive == Directive::character) return character(arguments, place);
  if (directive == Directive::random) return random_number(arguments, place);
  if (directive == Directive::slot) return slot(arguments, place);
  problems_.error(place, "$Include, $If and its branches must stand alone between commas; skipped");
  return {};
}

std::string Directives::character(std::string_view arguments, Place place) {
  const std::int32_t code = sdk::bve::loose_integer(arguments).value_or(-1);
  // openBVE's manual gives the space in hexadecimal, and routes follow it.
  if (code == 20) return " ";
  if (code == 0) return {};
  if (utf8proc_codepoint_valid(code)) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const utf8proc_ssize_t size = utf8proc_encode_char(code, bytes.data());
    return {bytes.begin(), bytes.begin() + size};
  }
  problems_.error(place, "$Chr: " + sdk::quote(arguments) + " is not the number of a character; nothing pasted");
  return {};
}

std::string Directives::random_number(std::string_view arguments, Place place) {
  const auto first = sdk::bve::loose_integer(sdk::take_field(arguments, ';'));
  const auto second = sdk::bve::loose_integer(sdk::take_field(arguments, ';'));
  if (!first || !second) {
    problems_.error(place, std::string("$Rnd needs two whole numbers, as in $Rnd(1; 3); ") +
                               (first ? "the first is pasted" : "nothing pasted"));
    return first ? std::to_string(*first) : std::string();
  }
  const std::int64_t low = std::min(*first, *second);
  return std::to_string(lowest_ ? low : random_.between(low, std::max(*first, *second)));
}

std::string Directives::slot(std::string_view arguments, Place place) {
  const auto found = slots_.find(sdk::bve::loose_integer(arguments).value_or(-1));
  if (found == slots_.end()) {
    problems_.error(place, "$Sub: slot " + sdk::quote(arguments) + " has not been set; nothing pasted");
    return {};
  }
  charge(found->second.size(), place);
  return found->second;
}

void Directives::assign(std::string_view index, std::string_view text, Place place) {
  const std::int32_t number = sdk::bve::loose_integer(index).value_or(-1);
  if (number < 0) return problems_.error(place, "$Sub: " + sdk::quote(index) + " is no slot number; skipped");
  slots_[number] = sdk::trim(text);
}

}  // namespace bve_route
