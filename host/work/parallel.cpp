#include "work/parallel.hpp"

#include <condition_variable>
#include <limits>
#include <mutex>
#include <utility>

namespace wayside::host {

namespace {

/// A helper may start after the loop has ended. It then finds nothing to do, and does not touch `body`.
struct Loop {
  const std::function<bool(std::uint64_t)>* body = nullptr;
  std::uint64_t count = 0;
  std::uint64_t next = 0;
  std::size_t busy = 0;
  std::exception_ptr problem;
  std::mutex mutex;
  std::condition_variable idle;

  void take_part() {
    std::unique_lock lock(mutex);
    ++busy;
    while (next < count) {
      const std::uint64_t index = next++;
      lock.unlock();
      try {
        const bool go_on = (*body)(index);
        lock.lock();
        if (!go_on) next = count;
      } catch (...) {
        lock.lock();
        next = count;
        if (!problem) problem = std::current_exception();
      }
    }
    if (--busy == 0) idle.notify_all();
  }
};

}  // namespace

void for_each_index(Executor& executor, std::uint64_t threads, std::uint64_t count,
                    const std::function<bool(std::uint64_t)>& body) {
  const auto loop = std::make_shared<Loop>();
  loop->body = &body;
  loop->count = count;
  const std::stop_source ended;
  try {
    // Finishing what has begun comes before beginning anything else.
    for (std::uint64_t helpers = 1; helpers < std::min(threads, count); ++helpers) {
      executor.submit([loop] { loop->take_part(); }, std::numeric_limits<double>::max(), ended.get_token());
    }
  } catch (...) {  // NOLINT(bugprone-empty-catch): the caller and the helpers that it did get do all the work.
  }
  loop->take_part();
  ended.request_stop();
  std::unique_lock lock(loop->mutex);
  loop->idle.wait(lock, [&] { return loop->busy == 0; });
  if (loop->problem) std::rethrow_exception(std::exchange(loop->problem, nullptr));
}

}  // namespace wayside::host
