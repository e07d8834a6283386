// From expressions to commands in the order in which they run.
#pragma once

#include "command.hpp"
#include "preprocessor.hpp"

namespace bve_route {

/// The Options commands, in the order of the files. They say how track positions are written, so they run first.
std::vector<Statement> find_options(const Script& script, Problems& problems);

struct Schedule {
  std::vector<Statement> declarations;  ///< By pass, then by track position.
  std::vector<Statement> track;         ///< By track position.
  double first_position = 0;
  double last_position = 0;
};

/// All other commands. Those that are unknown, malformed or absurdly far away are reported and left out.
Schedule schedule(v1::IHost& host, const Script& script, Problems& problems, const Units& units, double block_length,
                  bool compatible);

}  // namespace bve_route
