#include "platform/process.hpp"

#include <array>
#include <csignal>
#include <cstring>
#include <memory>
#include <system_error>

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace wayside::platform {

namespace {

/// Memory that the copy shares with its parent.
struct Slate {
  bool finished;
  std::array<char, 2001> text;  // The last note, and at the end the result.

  void write(const std::string& line) { text.at(line.copy(text.data(), text.size() - 1)) = '\0'; }
};

[[noreturn]] void run_as_copy(const std::function<std::string(const Note&)>& work, double seconds,
                              Slate& slate) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const auto microseconds = static_cast<long>(seconds * 1e6);
  const itimerval timer{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
  slate.write(work([&](const std::string& note) { slate.write(note); }));
  slate.finished = true;
  _exit(0);
}

}  // namespace

Ending ending_of(int wait_status) {
  if (WIFEXITED(wait_status)) return {WEXITSTATUS(wait_status)};
  const char* name = sigdescr_np(WTERMSIG(wait_status));
  return {std::nullopt, name != nullptr ? name : "signal " + std::to_string(WTERMSIG(wait_status))};
}

std::uint64_t most_open_files() {
  rlimit limit{};
  return getrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
}

void hand_over_to(const std::string& program, char** arguments) { execv(program.c_str(), arguments); }

Attempt attempt_apart(const std::function<std::string(const Note&)>& work, double seconds) {
  const auto cannot = [] { return std::system_error(errno, std::generic_category(), "cannot start a process"); };
  void* memory = mmap(nullptr, sizeof(Slate), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw cannot();
  const std::unique_ptr<Slate, void (*)(Slate*)> slate(static_cast<Slate*>(memory),
                                                       [](Slate* s) { munmap(s, sizeof *s); });
  std::fflush(nullptr);
  // A program that was started with SIGCHLD ignored could not wait for its children.
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t child = fork();
  if (child == 0) run_as_copy(work, seconds, *slate);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) throw cannot();

  slate->text.back() = '\0';
  if (slate->finished) return {slate->text.data()};
  return {std::nullopt, slate->text.data(), WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM, ending_of(status)};
}

}  // namespace wayside::platform
