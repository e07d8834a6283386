#include "platform/process.hpp"

#include <csignal>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "platform/posix/argument_list.hpp"

namespace wayside::platform {

std::vector<std::string> start_program(int argc, char** argv) {
  // A standard stream that is closed would lend its number to a file, where messages would then land.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // It takes the lowest free number. Being read-only, it refuses output as the closed stream would.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  // A program that was started with SIGCHLD ignored could not learn how its children ended.
  std::signal(SIGCHLD, SIG_DFL);
  return {argv + std::min(argc, 1), argv + argc};
}

std::uint64_t most_open_files() {
  rlimit limit{};
  return getrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
}

void hand_over_to(std::vector<std::string> command) { execv(command.front().c_str(), argument_list(command).data()); }

}  // namespace wayside::platform
