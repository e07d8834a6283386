// A worker process, as its host sees it: starting it, watching over it, and ending it.
#pragma once

#include <wayside/host/configuration.hpp>
#include <wayside/host/plugin_info.hpp>

#include "isolation/protocol.hpp"

namespace wayside::host {

class WorkerProcess {
 public:
  /// Throws Failure if it cannot be started.
  WorkerProcess(const PluginInfo& plugin, const Limits& limits);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  /// Gives the plugin a moment to shut down, and leaves no process behind.
  ~WorkerProcess();

  Channel& channel() { return channel_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] bool has_ended() const { return child_.has_ended(); }
  bool is_running() { return !child_.wait({}); }

  /// Starts the clock for one call, and gives its number. From here on, the channel throws Hangup if the worker takes
  /// too long or too much memory, or ignores cancellation.
  std::uint64_t begin_call(std::stop_token cancel);
  /// The time that the host spends on a callback is not the worker's.
  void resume_clock() { last_tick_ = Clock::now(); }

  /// Ends the process if it still runs, and says how it ended, as in "crashed (Segmentation fault)".
  Error finish(const Hangup& hangup);

 private:
  using Clock = std::chrono::steady_clock;
  void watch();

  Limits limits_;
  platform::ChildProcess child_;
  Channel channel_;
  std::uint64_t calls_ = 0;
  std::stop_token cancel_;
  Clock::duration used_{};
  std::optional<Clock::duration> give_up_at_;  // On the same clock as `used_`.
  Clock::time_point last_tick_;
  Clock::time_point next_look_;
};

}  // namespace wayside::host
