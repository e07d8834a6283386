#include "isolation/process.hpp"

#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "isolation/worker.hpp"
#include "message.hpp"
#include "registry/library.hpp"

namespace wayside::host {

namespace {

using namespace std::chrono_literals;

constexpr auto look_interval = 20ms;
constexpr auto grace = 2s;
constexpr int unknown_status = -1;

[[noreturn]] void cannot_start(std::string_view what, int code) {
  throw Failure(failed(concat("cannot start ", what, ": ", std::generic_category().message(code))));
}

std::string worker_program() {
  for (const std::string& folder : installed_library_folders()) {
    if (std::string path = folder + "/wayside/wayside-worker"; access(path.c_str(), X_OK) == 0) return path;
  }
  throw Failure(failed("cannot isolate plugins: wayside/wayside-worker is missing beside the host library"));
}

/// A connected pair of sockets. The worker's lies clear of the numbers that it will be moved to.
class SocketPair {
 public:
  SocketPair() {
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends_.data()) != 0) cannot_start("a worker", errno);
    const int moved = fcntl(ends_[1], F_DUPFD_CLOEXEC, worker_lifeline + 1);
    const int code = errno;
    close(std::exchange(ends_[1], moved));
    if (moved < 0) {
      close(ends_[0]);
      cannot_start("a worker", code);
    }
    const timeval interval{0, std::chrono::microseconds(look_interval).count()};
    for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
      setsockopt(ends_[0], SOL_SOCKET, option, &interval, sizeof interval);
  }
  SocketPair(const SocketPair&) = delete;
  SocketPair& operator=(const SocketPair&) = delete;
  ~SocketPair() {
    for (const int end : ends_) {
      if (end >= 0) close(end);
    }
  }

  [[nodiscard]] int workers_end() const { return ends_[1]; }
  int take_own_end() { return std::exchange(ends_[0], -1); }

 private:
  std::array<int, 2> ends_{-1, -1};
};

std::uint64_t resident_bytes(int pid) {
  const int file = open(concat("/proc/", pid, "/statm").c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  std::array<char, 128> text{};
  const ssize_t size = ::read(file, text.data(), text.size() - 1);
  close(file);
  const char* second = size > 0 ? std::strchr(text.data(), ' ') : nullptr;
  return second != nullptr ? std::strtoul(second, nullptr, 10) * static_cast<std::uint64_t>(getpagesize()) : 0;
}

}  // namespace

WorkerProcess::Started WorkerProcess::start() {
  std::string program = worker_program();
  SocketPair channel;
  SocketPair lifeline;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int code = posix_spawn_file_actions_adddup2(&actions, channel.workers_end(), worker_channel);
  if (code == 0) code = posix_spawn_file_actions_adddup2(&actions, lifeline.workers_end(), worker_lifeline);
  if (code == 0) code = posix_spawn_file_actions_addclosefrom_np(&actions, worker_lifeline + 1);
  if (code == 0) code = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);

  // In a group of its own, the worker hears of Ctrl-C from its host and not from the terminal.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  pid_t pid = 0;
  const std::array<char*, 2> arguments{program.data(), nullptr};
  if (code == 0) code = posix_spawn(&pid, program.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0) cannot_start(program, code);
  return {pid, channel.take_own_end(), lifeline.take_own_end()};
}

WorkerProcess::WorkerProcess(const Limits& limits)
    : started_(start()),
      most_bytes_(limits.worker_bytes),
      most_seconds_(limits.worker_seconds),
      channel_(started_.channel, limits.worker_bytes, [this] { watch(); }) {}

WorkerProcess::~WorkerProcess() {
  shutdown(started_.channel, SHUT_RDWR);
  if (!reap(grace)) kill_and_reap();
  close(started_.channel);
  close(started_.lifeline);
}

bool WorkerProcess::is_running() { return !reap(0ms); }

bool WorkerProcess::reap(std::chrono::milliseconds patience) {
  if (exit_status_) return true;
  // Its end of the lifeline closes as it dies, which is a moment before it can be waited for.
  pollfd lifeline{started_.lifeline, POLLIN, 0};
  const auto until = Clock::now() + patience;
  int ready = 0;
  while ((ready = poll(&lifeline, 1, static_cast<int>(patience.count()))) < 0 && errno == EINTR) {
    patience = std::max(0ms, std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now()));
  }
  if (ready <= 0) return false;
  kill_and_reap();
  return true;
}

void WorkerProcess::kill_and_reap() {
  int status = 0;
  pid_t waited = waitpid(started_.pid, &status, WNOHANG);
  if (waited == 0) {
    // A process that is already exiting keeps the status that it has.
    kill(-started_.pid, SIGKILL);
    kill(started_.pid, SIGKILL);
    do {
      waited = waitpid(started_.pid, &status, 0);
    } while (waited < 0 && errno == EINTR);
  }
  // An embedder that reaps all its children leaves nothing to learn.
  exit_status_ = waited == started_.pid ? status : unknown_status;
}

std::uint64_t WorkerProcess::begin_call(std::function<bool()> cancelled) {
  cancelled_ = std::move(cancelled);
  used_ = {};
  give_up_at_.reset();
  resume_clock();
  return ++calls_;
}

void WorkerProcess::pause_clock() { used_ += Clock::now() - resumed_; }
void WorkerProcess::resume_clock() { resumed_ = Clock::now(); }

void WorkerProcess::watch() {
  const auto now = Clock::now();
  if (!give_up_at_ && cancelled_ && cancelled_()) {
    give_up_at_ = now + grace;
    send(started_.lifeline, &calls_, sizeof calls_, MSG_NOSIGNAL);
  }
  if (now < next_look_) return;
  next_look_ = now + look_interval / 2;
  if (give_up_at_ && now > *give_up_at_) throw Hangup{"was stopped, since it went on after it was cancelled"};
  if (std::chrono::duration<double>(used_ + (now - resumed_)).count() > most_seconds_) {
    throw Hangup{concat("was stopped, since it gave no answer in ", to_string(Value(most_seconds_)),
                        " s; if it needs longer, raise limits.worker_seconds in the configuration")};
  }
  if (resident_bytes(started_.pid) > most_bytes_) {
    throw Hangup{concat("was stopped, since it used more than ", most_bytes_,
                        " bytes of memory; if it needs more, raise limits.worker_bytes in the configuration")};
  }
}

std::string WorkerProcess::finish(const Hangup& hangup) {
  if (!reap(hangup.cause.empty() ? grace : 0ms)) kill_and_reap();
  if (!hangup.cause.empty()) return hangup.cause;
  const int status = *exit_status_;
  if (status == unknown_status) return "ended without an answer";
  if (WIFEXITED(status) && WEXITSTATUS(status) == worker_out_of_memory) return "ran out of memory";
  if (WIFEXITED(status)) return concat("ended its process with exit status ", WEXITSTATUS(status));
  const char* name = sigdescr_np(WTERMSIG(status));
  return concat("crashed (", name != nullptr ? name : "signal " + std::to_string(WTERMSIG(status)), ")");
}

}  // namespace wayside::host
