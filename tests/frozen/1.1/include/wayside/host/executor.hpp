// The executor: the one place where the host, its plugins and the programs over it get threads.
#pragma once

#include <functional>
#include <stop_token>

#include <wayside/host/export.hpp>

namespace wayside {

/// An embedder can supply its own, to run Wayside's work on the threads of its job system.
class WAYSIDE_HOST_API Executor {
 public:
  /// Runs `work` once, on another thread, or destroys it without running it if `cancel` has been stopped by then. Work
  /// of higher priority should start first. `work` throws nothing, may submit more, and never waits for work that has
  /// not started, so one thread is enough. [any thread]
  virtual void submit(std::function<void()> work, double priority, std::stop_token cancel) = 0;

  Executor() = default;
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  virtual ~Executor() = default;
};

}  // namespace wayside
