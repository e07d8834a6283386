// The two ways to write a route. Each cuts lines into expressions, and spells those as the parser reads them.
#pragma once

#include <deque>
#include <memory>

#include "problems.hpp"

namespace bve_route {

enum class Dialect { csv, rw };

inline Dialect dialect_of(std::string_view path) { return has_extension(path, "rw") ? Dialect::rw : Dialect::csv; }

/// It is given a route's lines and expressions in the order in which they are included.
class Syntax {
 public:
  /// Appends the expressions of a line, trimmed. Some may be empty, or comments.
  virtual void split(std::string_view line, std::vector<std::string_view>& expressions) = 0;
  /// An expression, once its `$` directives are expanded, as a CSV route would have it. Empty if it is no command.
  virtual std::string_view respell(std::string_view expression, Place /*place*/) { return expression; }
  /// After the last line: the description that the route has outside any command. Throws Failure if it was no route.
  virtual std::string finish() { return {}; }

  Syntax() = default;
  Syntax(const Syntax&) = delete;
  Syntax& operator=(const Syntax&) = delete;
  virtual ~Syntax() = default;
};

// `texts` keeps what is not in the route's files word for word.
std::unique_ptr<Syntax> csv_syntax(std::deque<std::string>& texts);
std::unique_ptr<Syntax> rw_syntax(std::deque<std::string>& texts, Problems& problems, bool compatible);

}  // namespace bve_route
