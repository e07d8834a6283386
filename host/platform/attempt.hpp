// Trying something that may crash or hang, in another run of this program.
#pragma once

#include <functional>

#include "platform/process.hpp"

namespace wayside::platform {

struct Attempt {
  std::optional<std::string> result;  ///< What the work gave, if it came back.
  std::string last_note;
  bool timed_out = false;
  Ending ending;
};

/// Runs this program with `arguments`, which must lead it to serve_attempt. Only the work there counts against
/// `seconds`. Throws Failure if the program cannot be started.
Attempt attempt_apart(std::vector<std::string> arguments, double seconds);

/// Tells the parent what the work is about to try, in case it does not come back.
using Note = std::function<void(const std::string&)>;

/// Does the work and ends the process. Texts are cut at 2,000 bytes. It returns only if no attempt_apart started this
/// process.
void serve_attempt(const std::function<std::string(const Note&)>& work);

}  // namespace wayside::platform
