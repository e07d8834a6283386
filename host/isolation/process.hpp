// A worker process, as its host sees it: starting it, watching over it, and ending it.
#pragma once

#include <chrono>

#include <wayside/host/configuration.hpp>

#include "isolation/protocol.hpp"

namespace wayside::host {

class WorkerProcess {
 public:
  /// Throws Failure if it cannot be started.
  explicit WorkerProcess(const Limits& limits);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  /// Gives the plugin a moment to shut down, and leaves no process behind.
  ~WorkerProcess();

  Channel& channel() { return channel_; }
  bool is_running();

  /// Starts the clock for one call, and gives its number. From here on, the channel throws Hangup if the worker takes
  /// too long or too much memory, or ignores cancellation.
  std::uint64_t begin_call(std::function<bool()> cancelled);
  /// The time that the host spends on a callback is not the worker's.
  void pause_clock();
  void resume_clock();

  /// Ends the process if it still runs, and says how it ended, as in "crashed (Segmentation fault)".
  std::string finish(const Hangup& hangup);

 private:
  using Clock = std::chrono::steady_clock;
  struct Started {
    int pid, channel, lifeline;
  };

  static Started start();
  void watch();
  bool reap(std::chrono::milliseconds patience);
  void kill_and_reap();

  Started started_;
  std::uint64_t most_bytes_;
  double most_seconds_;
  Channel channel_;
  std::optional<int> exit_status_;
  std::uint64_t calls_ = 0;
  std::function<bool()> cancelled_;
  Clock::duration used_{};
  Clock::time_point resumed_;
  Clock::time_point next_look_;
  std::optional<Clock::time_point> give_up_at_;
};

}  // namespace wayside::host
