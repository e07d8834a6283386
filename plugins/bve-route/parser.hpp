// From one expression to the command that it names, with its indices and arguments.
#pragma once

#include <unordered_map>

#include "command.hpp"
#include "preprocessor.hpp"

namespace bve_route {

/// Recognises commands, and remembers the last `With`.
class Parser {
 public:
  /// With `compatible`, it forgives what openBVE's compatibility option does.
  Parser(Problems& problems, Dialect dialect, bool compatible);

  /// Follows a `With`, and says whether it was one.
  bool follow_with(std::string_view text);
  [[nodiscard]] bool is_option(std::string_view text) const;
  /// Nothing for an expression that is no command, which is reported.
  std::optional<Statement> parse(const Expression& expression, double position);

 private:
  const CommandSpec* look_up(std::string_view name);
  [[nodiscard]] const CommandSpec* find(const std::string& key) const;
  const CommandSpec* with_suffixes(std::string_view& rest);
  bool take_indices(std::string_view& rest, Statement& statement);
  std::string_view without_parentheses(std::string_view text, Place place);
  void report_unknown(std::string_view name, const Expression& expression);

  Problems& problems_;
  Dialect dialect_;
  bool compatible_;
  std::unordered_map<std::string, const CommandSpec*> specs_;  // By name, in lower case.
  std::string prefix_;                                         // Of `With Signal(0)`, this is "signal",
  std::string_view prefix_indices_;                            // and this is "(0)".
  std::string key_;                                            // The name last looked up, with its prefix.
};

}  // namespace bve_route
