// Evaluating a map and all that it includes, in the order of the text.
#pragma once

#include <deque>

#include "scenario.hpp"
#include "statement.hpp"

namespace bve5 {

struct Script {
  std::vector<Statement> statements;  ///< In the order in which they run.
  double first_distance = 0;          ///< The lowest of a statement, but not above 0.
  double last_distance = 0;           ///< The highest, but not below 0.
  // The statements' strings lie in these.
  std::vector<sdk::TextFile> files;
  std::deque<std::string> strings;
};

/// A statement with a mistake is reported and skipped. Throws Failure if the includes run away.
Script evaluate(v1::IHost& host, Sources& sources, Dice& dice, const Source& map);

}  // namespace bve5
