// RW routes: a description, then `[Sections]` of `Name(index) = arguments`, and `@commands` in `[Railway]`.
#include <wayside/sdk/decimal_comma.hpp>

#include "syntax.hpp"

namespace bve_route {

namespace {

/// The headings of sections, and the namespaces that they stand for.
constexpr std::pair<std::string_view, std::string_view> rw_sections[]{
    {"options", "Options"}, {"route", "Route"},   {"train", "Train"},   {"object", "Structure"},
    {"cycle", "Cycle"},     {"signal", "Signal"}, {"railway", "Track"}, {"structure", "Structure"},
    {"texture", "Texture"}, {"track", "Track"}};

/// The commands that take only measurements, and how many. A spare one is most likely half of a decimal.
constexpr std::pair<std::string_view, std::size_t> measurements[]{{"pitch", 1}, {"height", 1},   {"turn", 1},
                                                                  {"curve", 2}, {"accuracy", 1}, {"adhesion", 1},
                                                                  {"gauge", 1}, {"velocity", 1}};

/// Where the first of `marks` is that no brackets enclose. The text's size if there is none.
std::size_t find_outside_brackets(std::string_view text, std::string_view marks) {
  std::size_t depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(') ++depth;
    if (text[i] == ')' && depth > 0) --depth;
    if (depth == 0 && marks.find(text[i]) != std::string_view::npos) return i;
  }
  return text.size();
}

/// After an `=`, a semicolon separates arguments instead.
std::string_view without_rw_comment(std::string_view line) {
  const std::size_t mark = find_outside_brackets(line, ";=");
  return sdk::trim(line.substr(mark).starts_with(';') ? line.substr(0, mark) : line);
}

bool is_heading(std::string_view text) { return text.starts_with('[') && text.find(']') != std::string_view::npos; }

bool starts_with_number(std::string_view text) { return sdk::take_number(text).has_value(); }

class RwSyntax final : public Syntax {
 public:
  RwSyntax(std::deque<std::string>& texts, Problems& problems, bool compatible)
      : texts_(texts), problems_(problems), compatible_(compatible) {}

  void split(std::string_view line, std::vector<std::string_view>& expressions) override {
    line = without_rw_comment(line);
    describing_ = describing_ && !is_heading(line) && !line.starts_with('$');
    if (describing_) {
      description_.append(line).push_back('\n');
      return;
    }
    // Elsewhere an `@` may be part of a file's name.
    if (space_ != "Track" && !line.starts_with('$') && !line.starts_with('@')) return expressions.push_back(line);
    while (!line.empty()) {
      const std::size_t end = compatible_ ? std::min(line.find('@'), line.size()) : find_outside_brackets(line, "@");
      expressions.push_back(sdk::trim(line.substr(0, end)));
      line.remove_prefix(std::min(end + 1, line.size()));
    }
  }

  std::string_view respell(std::string_view expression, Place place) override {
    if (is_heading(expression)) {
      open_section(expression, place);
      return {};
    }
    if (skipping_) return {};
    check_decimals(expression, place);
    if (space_ != "Track") return kept(declaration(expression));
    if (starts_with_number(expression)) return expression;
    const std::string_view command = without_surplus(expression, place);
    return command.empty() ? command : kept(declaration(command));
  }

  std::string finish() override {
    if (!describing_) return std::string(sdk::trim(description_));
    throw Failure(failed("it has no section, such as [Railway], so it is no RW route. A CSV route must end in .csv"));
  }

 private:
  void open_section(std::string_view heading, Place place) {
    std::string_view rest = heading.substr(1);
    const std::string_view name = sdk::take_field(rest, ']');
    const auto* section = std::find_if(std::begin(rw_sections), std::end(rw_sections),
                                       [&](const auto& each) { return sdk::equals_ignoring_case(each.first, name); });
    skipping_ = section == std::end(rw_sections);
    space_ = skipping_ ? std::string_view() : section->second;
    if (skipping_) {
      problems_.error(place, "there is no section " + sdk::quote(name) + "; its lines are skipped");
    } else if (!rest.empty()) {
      problems_.warn(place, sdk::quote(sdk::trim(rest)) + " after the heading is ignored");
    }
  }

  void check_decimals(std::string_view command, Place place) {
    const std::size_t start = std::min(command.find_first_of("(="), command.size());
    const std::string_view arguments = command.substr(start, command.find_first_of(");", start) - start);
    if (!sdk::has_decimal_comma(arguments)) return;
    for (const auto& [name, count] : measurements) {
      if (sdk::equals_ignoring_case(sdk::trim(command.substr(0, start)), name) &&
          sdk::split(arguments, ',').size() > count) {
        problems_.warn(place, sdk::quote(command) + " has more arguments than it takes; the rest are ignored" +
                                  sdk::decimal_comma_advice(arguments));
      }
    }
  }

  /// A command up to the bracket that closes its arguments. Empty if more follows, and that is not forgiven.
  std::string_view without_surplus(std::string_view command, Place place) {
    const std::size_t close = find_outside_brackets(command, ")=");
    if (close + 1 >= command.size() || command[close] == '=') return command;
    const std::string surplus = sdk::quote(sdk::trim(command.substr(close + 1))) + " follows the closing bracket of " +
                                sdk::quote(command.substr(0, close + 1));
    if (compatible_) {
      problems_.warn(place, surplus + ", and is ignored. A command starts with '@', and a comment with ';'");
      return command.substr(0, close + 1);
    }
    problems_.error(place, surplus + "; skipped");
    return {};
  }

  /// With its namespace, and without its `=`.
  [[nodiscard]] std::string declaration(std::string_view expression) const {
    const std::size_t equals = find_outside_brackets(expression, "=");
    const std::string name(sdk::trim(expression.substr(0, equals)));
    std::string text;
    if (starts_with_number(name) && (space_ == "Cycle" || space_ == "Signal")) {
      text = (space_ == "Cycle" ? "Cycle.Ground(" : "Signal(") + name + ")";
    } else {
      text = std::string(space_) + (space_.empty() || name.starts_with('.') ? "" : ".") + name;
    }
    if (equals < expression.size()) text.append(" ").append(expression.substr(equals + 1));
    return text;
  }

  std::string_view kept(std::string text) {
    std::replace(text.begin(), text.end(), ',', ';');
    return sdk::trim(texts_.emplace_back(std::move(text)));
  }

  std::deque<std::string>& texts_;
  Problems& problems_;
  bool compatible_;
  bool describing_ = true;
  std::string description_;
  std::string_view space_;  // The namespace of the current section.
  bool skipping_ = false;   // The current section is unknown.
};

}  // namespace

std::unique_ptr<Syntax> rw_syntax(std::deque<std::string>& texts, Problems& problems, bool compatible) {
  return std::make_unique<RwSyntax>(texts, problems, compatible);
}

}  // namespace bve_route
