#include "platform/child_process.hpp"

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <wayside/result.hpp>

#include "platform/message.hpp"
#include "platform/posix/argument_list.hpp"

namespace wayside::platform {

namespace {

using Clock = std::chrono::steady_clock;

bool timed_out() { return errno == EAGAIN || errno == EINTR; }

[[noreturn]] void cannot_start(std::string_view program, int code) {
  throw Failure(failed(host::concat("cannot start ", program, ": ", std::generic_category().message(code))));
}

Ending ending_of(int wait_status) {
  if (WIFEXITED(wait_status)) return {WEXITSTATUS(wait_status)};
  const char* name = sigdescr_np(WTERMSIG(wait_status));
  return {std::nullopt, name != nullptr ? name : "signal " + std::to_string(WTERMSIG(wait_status))};
}

/// Gives an error's number, or 0.
int spawn(pid_t& id, std::vector<std::string>& command, int channel, int lifeline) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int code = posix_spawn_file_actions_adddup2(&actions, channel, child_channel);
  if (code == 0) code = posix_spawn_file_actions_adddup2(&actions, lifeline, child_lifeline);
  if (code == 0) code = posix_spawn_file_actions_addclosefrom_np(&actions, child_lifeline + 1);
  if (code == 0) code = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);

  // In a group of its own, the child hears of Ctrl-C from its parent and not from the terminal.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  const std::vector<char*> arguments = argument_list(command);
  if (code == 0) code = posix_spawn(&id, arguments.front(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return code;
}

/// A copy that `fork` makes of the child would keep its connections open, and so hide its end from the parent.
void close_connections_in_copy() {
  static bool closed = false;
  if (std::exchange(closed, true)) return;
  close(child_channel);
  close(child_lifeline);
}

}  // namespace

struct Connection::System {
  explicit System(int number) : descriptor(number) {}
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  ~System() { close(descriptor); }

  int descriptor;
};

struct ChildProcess::System {
  pid_t id = 0;
};

Connection::Connection() = default;
Connection::Connection(std::unique_ptr<System> system) : system_(std::move(system)) {}
Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

std::optional<std::size_t> Connection::send(std::span<const std::uint8_t> bytes) const {
  const ssize_t count = ::send(system_->descriptor, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  if (count < 0 && !timed_out()) return std::nullopt;
  return std::max<ssize_t>(count, 0);
}

std::optional<std::size_t> Connection::receive(std::span<std::uint8_t> into) const {
  // Most answers come sooner than a sleeping core wakes up, so it looks a few times, giving way to others, before it
  // sleeps.
  const auto sleep_from = Clock::now() + std::chrono::microseconds(200);
  while (true) {
    const bool sleeps = Clock::now() >= sleep_from;
    const ssize_t count = recv(system_->descriptor, into.data(), into.size(), sleeps ? 0 : MSG_DONTWAIT);
    if (count > 0) return count;
    if (count == 0 || !timed_out()) return std::nullopt;
    if (sleeps) return 0;
    sched_yield();
  }
}

void Connection::hang_up() const { shutdown(system_->descriptor, SHUT_RDWR); }

ChildProcess::ChildProcess(std::vector<std::string> command, std::chrono::milliseconds patience)
    : system_(std::make_unique<System>()) {
  const std::string& program = command.front();
  const auto connect = [&](Connection& own) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) cannot_start(program, errno);
    own = Connection(std::make_unique<Connection::System>(ends[0]));
    const Connection::System other(ends[1]);
    const timeval interval{patience.count() / 1000, patience.count() % 1000 * 1000};
    for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
      setsockopt(ends[0], SOL_SOCKET, option, &interval, sizeof interval);
    // The child's end must lie clear of the numbers that it will be moved to.
    const int moved = fcntl(ends[1], F_DUPFD_CLOEXEC, child_lifeline + 1);
    if (moved < 0) cannot_start(program, errno);
    return Connection::System(moved);
  };
  const Connection::System channel = connect(connections_.channel);
  const Connection::System lifeline = connect(connections_.lifeline);
  if (const int code = spawn(system_->id, command, channel.descriptor, lifeline.descriptor); code != 0) {
    cannot_start(program, code);
  }
}

ChildProcess::~ChildProcess() { end(); }

bool ChildProcess::wait(std::chrono::milliseconds patience) {
  if (ending_) return true;
  // Its end of the lifeline closes as it dies, which is a moment before it can be waited for.
  pollfd lifeline{connections_.lifeline.system_->descriptor, POLLIN, 0};
  const auto until = Clock::now() + patience;
  int ready = 0;
  while ((ready = poll(&lifeline, 1, static_cast<int>(patience.count()))) < 0 && errno == EINTR) {
    patience =
        std::max(std::chrono::milliseconds(), std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now()));
  }
  if (ready > 0) end();
  return ready > 0;
}

const Ending& ChildProcess::end() {
  if (ending_) return *ending_;
  int status = 0;
  pid_t waited = -1;
  // Until it has been waited for, its number cannot be another's.
  if (siginfo_t ignored{}; waitid(P_PID, static_cast<id_t>(system_->id), &ignored, WEXITED | WNOHANG | WNOWAIT) == 0) {
    // A process that has ended, or is already exiting, keeps the status that it has.
    kill(-system_->id, SIGKILL);
    kill(system_->id, SIGKILL);
    do {
      waited = waitpid(system_->id, &status, 0);
    } while (waited < 0 && errno == EINTR);
  }
  // An embedder that reaps all its children leaves nothing to learn.
  return ending_.emplace(waited == system_->id ? ending_of(status) : Ending());
}

std::uint64_t ChildProcess::resident_bytes() const {
  std::uint64_t pages = 0;
  std::uint64_t resident = 0;
  std::ifstream(host::concat("/proc/", system_->id, "/statm")) >> pages >> resident;
  return resident * static_cast<std::uint64_t>(getpagesize());
}

std::optional<Connections> connect_to_parent() {
  for (const int descriptor : {child_channel, child_lifeline}) {
    if (fcntl(descriptor, F_SETFD, FD_CLOEXEC) != 0) return std::nullopt;
  }
  pthread_atfork(nullptr, nullptr, close_connections_in_copy);
  return Connections{Connection(std::make_unique<Connection::System>(child_channel)),
                     Connection(std::make_unique<Connection::System>(child_lifeline))};
}

}  // namespace wayside::platform
