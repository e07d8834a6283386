// The executor that a host has unless its embedder supplies one.
#pragma once

#include <thread>
#include <vector>

#include <wayside/host/executor.hpp>

namespace wayside::host {

/// It starts threads as work arrives. Equal priorities run in the order in which they were submitted.
class ThreadPool final : public Executor {
 public:
  ThreadPool();
  /// Drops the work that has not started, and waits for the rest.
  ~ThreadPool() override;

  /// How many pieces of work may run at once. It starts as 1.
  void set_threads(std::size_t threads);
  /// If the system refuses even one thread, the caller runs the work.
  void submit(std::function<void()> work, double priority, std::stop_token cancel) override;

 private:
  struct Queue;
  std::shared_ptr<Queue> queue_;      // Each thread shares it, since the pool's last owner may be a piece of work.
  std::vector<std::thread> threads_;  // Under the queue's mutex.
};

}  // namespace wayside::host
