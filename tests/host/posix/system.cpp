#include "host/system.hpp"

#include <csignal>

#include <sys/wait.h>
#include <unistd.h>

namespace wayside::testing {

int own_process() { return getpid(); }
bool process_exists(int process) { return kill(process, 0) == 0; }

void kill_process(int process) {
  kill(process, SIGKILL);
  siginfo_t ignored{};
  waitid(P_PID, static_cast<id_t>(process), &ignored, WEXITED | WNOWAIT);
}

void Variable::set(const std::optional<std::string>& value) const {
  value ? setenv(name_, value->c_str(), 1) : unsetenv(name_);
}

}  // namespace wayside::testing
