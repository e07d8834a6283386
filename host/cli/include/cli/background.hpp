// Work on the host's executor whose result is wanted later.
#pragma once

#include <future>

#include <wayside/host.hpp>

namespace wayside::cli {

/// Destroying it drops the work if that has not started, and otherwise waits for it. So the work may refer to whatever
/// outlives this.
template <class T>
class Background {
 public:
  template <class Work>
  Background(Host& host, Work work) {
    // Whoever gets here first has the task: the executor to run it, or the destructor to drop it.
    const auto task = std::make_shared<std::packaged_task<T()>>(std::move(work));
    result_ = task->get_future();
    host.executor().submit(
        [task, claimed = claimed_] {
          if (!claimed->test_and_set()) std::exchange(*task, {})();
        },
        0, {});
  }
  Background(Background&&) noexcept = default;
  Background& operator=(Background&&) = delete;
  ~Background() {
    if (result_.valid() && claimed_->test_and_set()) result_.wait();
  }

  [[nodiscard]] bool is_ready() const { return result_.wait_for(std::chrono::seconds()) == std::future_status::ready; }
  /// Waits, and gives what the work gave or threw. Call it once.
  T get() { return result_.get(); }

 private:
  std::shared_ptr<std::atomic_flag> claimed_ = std::make_shared<std::atomic_flag>();
  std::future<T> result_;
};

}  // namespace wayside::cli
