#include "platform/terminal.hpp"

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>
#include <tuple>
#include <vector>

#include <unistd.h>

namespace wayside::platform {

namespace {

constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

struct CrashHandling {
  void (*explain)(std::string_view) = nullptr;
  std::array<struct sigaction, crash_signals.size()> before{};
};

CrashHandling& crash_handling() {
  static CrashHandling one;
  return one;
}

void handle_crash(int number) {
  for (std::size_t i = 0; i < crash_signals.size(); ++i)
    sigaction(crash_signals[i], &crash_handling().before[i], nullptr);
  crash_handling().explain(sigdescr_np(number));
  raise(number);
}

/// A stack for signal handlers, unless the thread has one already, as it does under a sanitizer.
class SpareStack {
 public:
  SpareStack() {
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
    memory_.resize(std::size_t{64} << 10U);
    stack = {memory_.data(), 0, memory_.size()};
    sigaltstack(&stack, nullptr);
  }
  SpareStack(const SpareStack&) = delete;
  SpareStack& operator=(const SpareStack&) = delete;
  ~SpareStack() {
    const stack_t none{nullptr, SS_DISABLE, 0};
    if (!memory_.empty()) sigaltstack(&none, nullptr);
  }

 private:
  std::vector<char> memory_;
};

}  // namespace

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void write_text(std::FILE* stream, std::string_view text) { std::fwrite(text.data(), 1, text.size(), stream); }

void keep_window_open() {}

std::stop_source watch_interrupts(int exit_status) {
  // Past a file size limit, a write should fail like any other and be cleaned up.
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // A blocked signal arrives even if it is ignored, as this one is under nohup.
  struct sigaction hangup{};
  if (sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const std::stop_source source;
  try {
    std::thread([signals, source, exit_status] {
      int number = 0;
      sigwait(&signals, &number);
      source.request_stop();
      sigwait(&signals, &number);
      _exit(exit_status);
    }).detach();
  } catch (const std::system_error&) {
    // With no thread to spare, a signal ends the program at once.
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  }
  return source;
}

void on_crash(void (*explain)(std::string_view cause)) {
  crash_handling().explain = explain;
  prepare_thread_for_crash();
  struct sigaction action{};
  action.sa_handler = handle_crash;
  action.sa_flags = SA_ONSTACK;
  for (std::size_t i = 0; i < crash_signals.size(); ++i)
    sigaction(crash_signals[i], &action, &crash_handling().before[i]);
}

void write_last_words(std::string_view text) { std::ignore = write(STDERR_FILENO, text.data(), text.size()); }

void prepare_thread_for_crash() { thread_local const SpareStack stack; }

}  // namespace wayside::platform
