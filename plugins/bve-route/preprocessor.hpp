// From a route's files to one list of expressions, spelt as in CSV, with comments dropped and `$` directives expanded.
#pragma once

#include <wayside/sdk/text_file.hpp>

#include "folders.hpp"
#include "syntax.hpp"

namespace bve_route {

struct Expression {
  std::string_view text;  ///< Trimmed, and never empty.
  Place place;
  double offset = 0;  ///< Metres that the includes around it add, if it is a track position.
};

struct Script {
  Dialect dialect = Dialect::csv;
  std::string description{};  ///< What an RW route has before its first section.
  std::vector<Expression> expressions{};
  // What the expressions point into.
  std::vector<sdk::TextFile> files{};
  std::deque<std::string> expanded{};
};

/// Throws Failure if the route cannot be read, or grows beyond the limits.
Script preprocess(v1::IHost& host, Problems& problems, const Request& request, const Folders& folders);

}  // namespace bve_route
