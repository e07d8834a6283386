// This process: its limits, handing over to another program, and trying something that may crash.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace wayside::platform {

/// How a process ended. Neither is set if that cannot be learnt.
struct Ending {
  std::optional<int> exit_status{};
  std::string crash{};  ///< Such as "Segmentation fault".
};

/// From what waiting for a process gave.
Ending ending_of(int wait_status);

/// How many files this process may have open.
std::uint64_t most_open_files();

/// Runs `program` in place of this one. It returns only if that cannot be started.
void hand_over_to(const std::string& program, char** arguments);

struct Attempt {
  std::optional<std::string> result;  ///< What the work gave, if it came back.
  std::string last_note;
  bool timed_out = false;
  Ending ending;
};

/// Tells the parent what the work is about to try, in case it does not come back.
using Note = std::function<void(const std::string&)>;

/// Runs `work` in a copy of this process, which must have only one thread. Texts are cut at 2,000 bytes.
Attempt attempt_apart(const std::function<std::string(const Note&)>& work, double seconds);

}  // namespace wayside::platform
