#include "parser.hpp"

#include <wayside/sdk/bve.hpp>

namespace bve_route {

namespace {

/// Longer than any namespace, and than what a message shows of one.
constexpr std::size_t longest_prefix = 128;

std::string_view without_leading_blanks(std::string_view text) {
  while (const std::size_t size = sdk::leading_blank(text)) text.remove_prefix(size);
  return text;
}

/// Takes from `rest` a name, which ends at a blank, a parenthesis or a semicolon.
std::string_view take_name(std::string_view& rest) {
  std::size_t size = 0;
  while (size < rest.size() && rest[size] != '(' && rest[size] != ';' && sdk::leading_blank(rest.substr(size)) == 0) {
    ++size;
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

/// Some suffixes mean nothing, and others may lack their dot. Structure and Texture are one namespace, in which Back is
/// short for Background. Behavior may have a u.
std::string usual_spelling(std::string key) {
  for (const std::string_view suffix : {".load", ".set", ".params", ".void"}) {
    if (key.ends_with(suffix)) key.resize(key.size() - suffix.size());
  }
  if (key.ends_with("behaviour")) return key.erase(key.size() - 2, 1);
  if (key == "train.timetableday" || key == "train.timetablenight") return key.insert(key.find("table") + 5, ".");
  if (!key.starts_with("structure.") && !key.starts_with("texture.")) return key;
  std::string name = key.substr(key.find('.') + 1);
  if (name.starts_with("back") && !name.starts_with("background")) name.insert(4, "ground");
  if (name == "backgroundx" || name == "backgroundaspect") name.insert(name.find('d') + 1, ".");
  if (name == "object") name = "freeobj";
  return (name.starts_with("background") ? "texture." : "structure.") + name;
}

/// Whether a command's name is followed by its indices. Parentheses that end it hold its arguments, as in
/// `Texture.Background(sky.png)`, unless they hold the number of a structure that lacks its file.
bool starts_with_indices(std::string_view rest, const CommandSpec& spec) {
  if (!rest.starts_with('(')) return spec.name == "Signal";
  if (rest.find(')') != rest.size() - 1) return true;
  return spec.name.starts_with("Structure.") && sdk::parse_integer(rest.substr(1, rest.find_first_of(";)") - 1));
}

bool has_namespace(std::string_view name) {
  constexpr std::array<std::string_view, 8> spaces{"options.", "route.", "train.",  "structure.",
                                                   "texture.", "cycle.", "signal.", "track."};
  return std::any_of(spaces.begin(), spaces.end(),
                     [&](std::string_view space) { return sdk::starts_ignoring_case(name, space); });
}

}  // namespace

Parser::Parser(Problems& problems, Dialect dialect, bool compatible)
    : problems_(problems), dialect_(dialect), compatible_(compatible) {
  for (const auto list :
       {declaration_commands(), lineside_commands(), scenery_commands(), signalling_commands(), station_commands()}) {
    for (const CommandSpec& spec : list) specs_.emplace(sdk::to_lower(spec.name), &spec);
  }
}

bool Parser::follow_with(std::string_view text) {
  if (!sdk::starts_ignoring_case(text, "with") || take_name(text).size() != 4) return false;
  if (text.starts_with('(')) text.remove_prefix(1);
  const std::string_view name = text.substr(0, text.find_first_of("(;)"));
  prefix_ = sdk::to_lower(sdk::trim(name).substr(0, longest_prefix));
  text.remove_prefix(name.size());
  prefix_indices_ = text.starts_with('(') ? text.substr(0, longest_prefix) : std::string_view();
  return true;
}

bool Parser::is_option(std::string_view text) const {
  return text.front() == '.' ? prefix_ == "options" : sdk::starts_ignoring_case(text, "options.");
}

std::optional<Statement> Parser::parse(const Expression& expression, double position) {
  std::string_view rest = expression.text;
  if (rest == ".") return std::nullopt;  // Route editors leave these behind.
  std::string_view name = take_name(rest);
  if (name.ends_with('.')) {  // As in `Train. Folder`.
    take_name(rest);
    name = sdk::trim(expression.text.substr(0, expression.text.size() - rest.size()));
  }
  Statement statement{look_up(name), {}, {}, expression.place, position};
  if (statement.spec != nullptr && statement.spec->indices > 0) {
    const bool indexed_by_with = name.starts_with('.') && !prefix_indices_.empty() && key_.starts_with(prefix_);
    if (indexed_by_with) {
      if (std::string_view indices = prefix_indices_; !take_indices(indices, statement)) return std::nullopt;
    } else if (starts_with_indices(rest, *statement.spec)) {
      if (!take_indices(rest, statement)) return std::nullopt;
      statement.spec = with_suffixes(rest);
    }
  }
  if (statement.spec == nullptr) {
    report_unknown(name, expression);
    return std::nullopt;
  }
  statement.arguments = rest.starts_with('(') ? without_parentheses(rest, expression.place) : rest;
  return statement;
}

const CommandSpec* Parser::look_up(std::string_view name) {
  key_ = name.starts_with('.') ? std::string_view(prefix_) : std::string_view();
  for (const char c : name) {
    if (c != ' ') key_ += sdk::to_lower(c);
  }
  const CommandSpec* spec = find(key_);
  // BVE knew these two under any `With`, or none.
  if (spec == nullptr && compatible_ &&
      (sdk::equals_ignoring_case(name, ".run") || sdk::equals_ignoring_case(name, ".flange"))) {
    key_ = "train" + sdk::to_lower(name);
    return find(key_);
  }
  return spec;
}

const CommandSpec* Parser::find(const std::string& key) const {
  auto found = specs_.find(key);
  if (found == specs_.end()) found = specs_.find(usual_spelling(key));
  return found == specs_.end() ? nullptr : found->second;
}

const CommandSpec* Parser::with_suffixes(std::string_view& rest) {
  for (std::string_view suffix = take_suffix(rest); !suffix.empty(); suffix = take_suffix(rest)) key_ += suffix;
  return find(key_);
}

bool Parser::take_indices(std::string_view& rest, Statement& statement) {
  const CommandSpec& spec = *statement.spec;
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
                                         std::string(spec.name) + (spec.indices == 1 ? "(0)" : "(0; 0)") + "; skipped");
  }
  return sound;
}

/// What is between the parentheses, unless they are only part of the first argument: `(old) hut.csv`.
std::string_view Parser::without_parentheses(std::string_view text, Place place) {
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

void Parser::report_unknown(std::string_view name, const Expression& expression) {
  std::string message = sdk::quote(name.starts_with('.') ? name : expression.text);
  std::string_view rest = expression.text;
  const bool numeric = sdk::take_number(rest).has_value();
  if (dialect_ == Dialect::rw) {
    message += numeric ? " is no track position; skipped. A command starts with '@', and decimals need a point"
                       : " is no command; skipped. A comment starts with ';'";
  } else if (numeric) {
    message +=
        " is no command or track position; skipped. Commas separate those, not semicolons or tabs, and decimals need "
        "a point";
  } else if (!name.starts_with('.')) {
    message += " is no command or track position; skipped. A comment starts with ';' and ends at the next comma";
    // openBVE passes over stray words, which are mostly the rest of a comment that has a comma in it.
    if (compatible_ && !has_namespace(name)) return problems_.warn(expression.place, std::move(message));
  } else if (prefix_.empty()) {
    message += " has no 'With' before it; skipped";
  } else {
    message += " is no command in the namespace " + sdk::quote(prefix_) + "; skipped";
  }
  problems_.error(expression.place, std::move(message));
}

}  // namespace bve_route
