// This process: its arguments, its limits, and handing over to another program.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wayside::platform {

/// How a process ended. Neither is set if that cannot be learnt.
struct Ending {
  std::optional<int> exit_status{};
  std::string crash{};  ///< Such as "Segmentation fault".
};

/// Call it first in a program. It readies the standard streams, and gives the arguments after the program's name, in
/// UTF-8. Windows leaves `*` and `?` for each program to expand, so there it does that too.
std::vector<std::string> start_program(int argc, char** argv);

/// How many files this process may have open.
std::uint64_t most_open_files();

/// Runs a program with its arguments in place of this one. It returns only if that cannot be started.
void hand_over_to(std::vector<std::string> command);

}  // namespace wayside::platform
