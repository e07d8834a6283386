#include "schedule.hpp"

#include <unordered_map>

#include <wayside/sdk/bve.hpp>

namespace bve_route {

namespace {

/// 10,000 km of ordinary blocks. A command beyond them is a slip of the keyboard, and would cost gigabytes.
constexpr std::int64_t most_blocks = 400'000;
constexpr double farthest_position = 1e10;
/// In metres. No line goes so far with nothing to say.
constexpr double longest_silence = 100'000;
/// Longer than any namespace, and than what a message shows of one.
constexpr std::size_t longest_prefix = 128;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string_view without_leading_blanks(std::string_view text) {
  while (const std::size_t size = sdk::leading_blank(text)) text.remove_prefix(size);
  return text;
}

/// Takes from `rest` a name, which ends at a blank, a parenthesis or a semicolon.
std::string_view take_name(std::string_view& rest) {
  std::size_t size = 0;
  for (; size < rest.size(); ++size) {
    const auto c = static_cast<unsigned char>(rest[size]);
    if (c <= ' ' || c == '(' || c == ';' || (c >= 0x80 && sdk::leading_blank(rest.substr(size)) != 0)) break;
  }
  const std::string_view name = rest.substr(0, size);
  rest = without_leading_blanks(rest.substr(size));
  return name;
}

/// Takes from `rest` one of the suffixes that may follow a command's indices, if it starts with one.
std::string_view take_suffix(std::string_view& rest) {
  for (const std::string_view suffix : {".load", ".set", ".params", ".x", ".aspect", ".day", ".night"}) {
    if (!sdk::starts_ignoring_case(rest, suffix)) continue;
    const std::string_view after = rest.substr(suffix.size());
    if (!after.empty() && after.front() != '.' && after.front() != '(' && sdk::leading_blank(after) == 0) continue;
    rest = without_leading_blanks(after);
    return suffix;
  }
  return {};
}

/// Structure and Texture are one namespace, in which Back is short for Background. Behavior may have a u.
std::string usual_spelling(std::string key) {
  if (key.ends_with("behaviour")) return key.erase(key.size() - 2, 1);
  if (!key.starts_with("structure.") && !key.starts_with("texture.")) return key;
  std::string name = key.substr(key.find('.') + 1);
  if (name == "back" || name.starts_with("back.")) name.insert(4, "ground");
  if (name == "object") name = "freeobj";
  return (name.starts_with("background") ? "texture." : "structure.") + name;
}

/// Recognises commands, and remembers the last `With`.
class Parser {
 public:
  explicit Parser(Problems& problems) : problems_(problems) {
    for (const auto list :
         {declaration_commands(), lineside_commands(), scenery_commands(), signalling_commands(), station_commands()}) {
      for (const CommandSpec& spec : list) specs_.emplace(sdk::to_lower(spec.name), &spec);
    }
  }

  /// Follows a `With`, and says whether it was one.
  bool follow_with(std::string_view text) {
    if (sdk::to_lower(text.front()) != 'w' || !sdk::equals_ignoring_case(take_name(text), "with")) return false;
    if (text.starts_with('(')) text = text.substr(1, text.find(')') - 1);
    prefix_ = sdk::to_lower(sdk::take_field(text, ';').substr(0, longest_prefix));
    return true;
  }

  [[nodiscard]] bool is_option(std::string_view text) const {
    return text.front() == '.' ? prefix_ == "options" : sdk::starts_ignoring_case(text, "options.");
  }

  std::optional<Statement> parse(const Expression& expression, double position) {
    std::string_view rest = expression.text;
    std::string_view name = take_name(rest);
    if (name.ends_with('.')) {  // As in `Train. Folder`.
      take_name(rest);
      name = sdk::trim(expression.text.substr(0, expression.text.size() - rest.size()));
    }
    Statement statement{look_up(name), {}, {}, expression.place, position};
    if (statement.spec != nullptr && statement.spec->indices > 0) {
      if (!take_indices(rest, statement)) return std::nullopt;
      statement.spec = with_suffixes(rest);
    }
    if (statement.spec == nullptr) {
      report_unknown(name, expression);
      return std::nullopt;
    }
    statement.arguments = rest.starts_with('(') ? without_parentheses(rest, expression.place) : rest;
    return statement;
  }

 private:
  const CommandSpec* look_up(std::string_view name) {
    // Routes give one command many times in a row.
    if (last_spec_ != nullptr && name == last_name_ && prefix_ == last_prefix_ && last_spec_->indices == 0) {
      return last_spec_;
    }
    key_ = name.starts_with('.') ? std::string_view(prefix_) : std::string_view();
    for (const char c : name) {
      if (c != ' ') key_ += sdk::to_lower(c);
    }
    last_name_ = name;
    last_prefix_ = prefix_;
    return last_spec_ = find_key();
  }

  [[nodiscard]] const CommandSpec* find_key() const {
    auto found = specs_.find(key_);
    if (found == specs_.end()) found = specs_.find(usual_spelling(key_));
    return found == specs_.end() ? nullptr : found->second;
  }

  const CommandSpec* with_suffixes(std::string_view& rest) {
    for (std::string_view suffix = take_suffix(rest); !suffix.empty(); suffix = take_suffix(rest)) {
      if (suffix != ".load" && suffix != ".set" && suffix != ".params") key_ += suffix;
    }
    return find_key();
  }

  bool take_indices(std::string_view& rest, Statement& statement) {
    const CommandSpec& spec = *statement.spec;
    if (!rest.starts_with('(') && spec.name != "Signal") return true;  // An index that is left out is 0.
    const std::size_t close = rest.find(')');
    bool sound = rest.starts_with('(') && close != std::string_view::npos;
    std::string_view list = sound ? rest.substr(1, close - 1) : std::string_view();
    for (std::size_t i = 0; i < spec.indices; ++i) {
      const std::string_view text = sdk::take_field(list, ';');
      const std::int32_t index = text.empty() ? 0 : sdk::bve::loose_integer(text).value_or(-1);
      sound = sound && index >= 0;
      statement.indices[i] = static_cast<std::uint32_t>(index);
    }
    if (sound) {
      rest = without_leading_blanks(rest.substr(close + 1));
    } else {
      problems_.error(statement.place, std::string(spec.name) + " needs an index of 0 or more, as in " +
                                           std::string(spec.name) + (spec.indices == 1 ? "(0)" : "(0; 0)") +
                                           "; skipped");
    }
    return sound;
  }

  /// What is between the parentheses, unless they are only part of the first argument: `(old) hut.csv`.
  std::string_view without_parentheses(std::string_view text, Place place) {
    std::size_t depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '(') ++depth;
      if (text[i] != ')' || --depth > 0) continue;
      const std::string_view after = without_leading_blanks(text.substr(i + 1));
      return after.empty() || after.front() == ';' ? sdk::trim(text.substr(1, i - 1)) : text;
    }
    problems_.warn(place, "a closing parenthesis is missing");
    return sdk::trim(text.substr(1));
  }

  void report_unknown(std::string_view name, const Expression& expression) {
    std::string message = sdk::quote(name.starts_with('.') ? name : expression.text);
    if (std::string_view rest = expression.text; sdk::take_number(rest)) {
      message +=
          " is no command or track position; skipped. Commas separate those, not semicolons or tabs, and decimals need "
          "a point";
    } else if (!name.starts_with('.')) {
      message += " is no command or track position; skipped. A comment starts with ';' and ends at the next comma";
    } else if (prefix_.empty()) {
      message += " has no 'With' before it; skipped";
    } else {
      message += " is no command in the namespace " + sdk::quote(prefix_) + "; skipped";
    }
    problems_.error(expression.place, std::move(message));
  }

  Problems& problems_;
  std::unordered_map<std::string, const CommandSpec*> specs_;
  std::string prefix_;
  std::string key_;
  std::string_view last_name_;
  std::string last_prefix_;
  const CommandSpec* last_spec_ = nullptr;
};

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
  Parser parser(problems);
  std::vector<Statement> options;
  for (const Expression& expression : script.expressions) {
    if (parser.follow_with(expression.text) || !parser.is_option(expression.text)) continue;
    if (const auto statement = parser.parse(expression, 0)) options.push_back(*statement);
  }
  return options;
}

Schedule schedule(v1::IHost& host, const Script& script, Problems& problems, const Units& units, double block_length) {
  Parser parser(problems);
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
