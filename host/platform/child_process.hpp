// A child process with two connections to its parent, as each side sees it.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "platform/process.hpp"

namespace wayside::platform {

/// One end of a stream of bytes. A transfer gives the number of bytes that it moved, which is 0 if its patience ran out
/// first, or nothing once the other end has gone.
class Connection {
 public:
  struct System;  ///< What the operating system holds for it.

  Connection();
  explicit Connection(std::unique_ptr<System> system);
  Connection(Connection&&) noexcept;
  Connection& operator=(Connection&&) noexcept;
  ~Connection();

  [[nodiscard]] std::optional<std::size_t> send(std::span<const std::uint8_t> bytes) const;
  [[nodiscard]] std::optional<std::size_t> receive(std::span<std::uint8_t> into) const;
  /// Tells the other end that no more will come.
  void hang_up() const;

 private:
  friend class ChildProcess;
  std::unique_ptr<System> system_;
};

struct Connections {
  Connection channel;   ///< For messages, both ways.
  Connection lifeline;  ///< For short notices to the child. When it closes, the other side is gone.
};

/// It has none of its parent's other files, and does not hear the terminal's Ctrl-C.
class ChildProcess {
 public:
  /// On this side, a transfer waits for `patience` at most. Throws Failure if the program cannot be started.
  ChildProcess(std::vector<std::string> command, std::chrono::milliseconds patience);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  [[nodiscard]] const Connections& connections() const { return connections_; }
  /// Whether `wait` or `end` has seen it end.
  [[nodiscard]] bool has_ended() const { return ending_.has_value(); }
  /// Whether it has ended by itself within that time.
  bool wait(std::chrono::milliseconds patience);
  /// Kills it if it still runs, and its own children.
  const Ending& end();
  [[nodiscard]] std::uint64_t resident_bytes() const;

 private:
  struct System;

  std::unique_ptr<System> system_;
  Connections connections_;
  std::optional<Ending> ending_;
};

// The descriptors that a child starts with on Linux.
constexpr int child_channel = 3;
constexpr int child_lifeline = 4;

/// In a child: its connections, on which a transfer waits for ever. Nothing if no ChildProcess started this process.
std::optional<Connections> connect_to_parent();

}  // namespace wayside::platform
