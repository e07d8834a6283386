#include "schedule.hpp"

#include "parser.hpp"

namespace bve_route {

namespace {

/// 10,000 km of ordinary blocks. A command beyond them is a slip of the keyboard, and would cost gigabytes.
constexpr std::int64_t most_blocks = 400'000;
constexpr double farthest_position = 1e10;
/// In metres. No line goes so far with nothing to say.
constexpr double longest_silence = 100'000;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The expressions that follow one track position.
struct Group {
  std::optional<double> position;  ///< Nothing before the first one.
  Place place;
  std::span<const Expression> expressions;
};

std::optional<double> track_position(const Expression& expression, const Units& units) {
  const std::string_view text = expression.text;
  const char lead = text.size() > 1 && text.front() == '.' ? text[1] : text.front();
  if (!is_digit(lead) && lead != '-' && lead != '+') return std::nullopt;
  const auto metres = units.metres(text, sdk::parse_number);
  return metres ? std::optional(*metres + expression.offset) : std::nullopt;
}

/// Whether a track position is more likely the end of `.Pitch 2,5`: only a comma parts it from a digit, and it goes
/// back along the line or has no command after it on its own line.
bool seems_a_fraction(std::span<const Expression> all, std::size_t i, bool goes_back) {
  if (i == 0) return false;
  const std::string_view before = all[i - 1].text;
  if (!is_digit(before.back()) || all[i].text.data() - 1 != before.data() + before.size()) return false;
  return goes_back || i + 1 == all.size() || all[i + 1].place.line != all[i].place.line;
}

std::vector<Group> sorted_groups(std::span<const Expression> all, Problems& problems, const Units& units) {
  std::vector<Group> groups;
  Group group{std::nullopt, {}, all.first(0)};
  const auto keep = [&] {
    if (!group.expressions.empty()) groups.push_back(group);
  };
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto position = track_position(all[i], units);
    if (!position) {
      group.expressions = {group.expressions.data(), group.expressions.size() + 1};
      continue;
    }
    keep();
    group.expressions = all.subspan(i + 1, 0);
    if (*position >= 0) {
      if (seems_a_fraction(all, i, position < group.position)) {
        problems.warn(all[i].place, sdk::quote(all[i].text) + " after " + sdk::quote(all[i - 1].text) +
                                        " is read as a track position. Decimals need a point, not a comma");
      }
      group.position = position;
      group.place = all[i].place;
    } else {
      problems.error(all[i].place,
                     "the track position " + sdk::quote(all[i].text) + " is negative; the one before it still holds");
    }
  }
  keep();
  std::stable_sort(groups.begin(), groups.end(),
                   [](const Group& a, const Group& b) { return a.position < b.position; });
  return groups;
}

}  // namespace

std::vector<Statement> find_options(const Script& script, Problems& problems) {
  Parser parser(problems, script.dialect, false);
  std::vector<Statement> options;
  for (const Expression& expression : script.expressions) {
    if (parser.follow_with(expression.text) || !parser.is_option(expression.text)) continue;
    if (const auto statement = parser.parse(expression, 0)) options.push_back(*statement);
  }
  return options;
}

Schedule schedule(v1::IHost& host, const Script& script, Problems& problems, const Units& units, double block_length,
                  bool compatible) {
  Parser parser(problems, script.dialect, compatible);
  Schedule result;
  result.track.reserve(script.expressions.size());
  std::optional<double> first;
  std::size_t seen = 0;
  for (const Group& group : sorted_groups(script.expressions, problems, units)) {
    const double position = group.position.value_or(0);
    const bool too_far =
        position > farthest_position || position - first.value_or(position) > most_blocks * block_length;
    if (too_far) {
      const std::string bound = position > farthest_position
                                    ? "beyond 10 million km"
                                    : "more than " + std::to_string(most_blocks) + " blocks from the route's start";
      problems.error(group.place, "this track position is " + bound + "; the Track commands after it are skipped");
    } else if (group.position) {
      if (first && position - result.last_position > longest_silence) {
        problems.warn(group.place, "this track position is more than 100 km past the one before it; check its digits");
      }
      first = first.value_or(position);
      result.last_position = position;
    }
    for (const Expression& expression : group.expressions) {
      if (++seen % 4096 == 0) host.check_cancelled().value();
      if (parser.follow_with(expression.text) || parser.is_option(expression.text)) continue;
      const auto statement = parser.parse(expression, position);
      if (!statement) continue;
      if (statement->spec->pass != Pass::track) {
        result.declarations.push_back(*statement);
      } else if (!too_far) {
        first = first.value_or(position);
        result.track.push_back(*statement);
      }
    }
  }
  result.first_position = first.value_or(0);
  std::stable_sort(result.declarations.begin(), result.declarations.end(),
                   [](const Statement& a, const Statement& b) { return a.spec->pass < b.spec->pass; });
  return result;
}

}  // namespace bve_route
