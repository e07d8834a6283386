// Sharing independent pieces of work among the host's threads.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include <wayside/ihost.hpp>

namespace wayside::roads {

/// A stage's name, and its part of the whole call's progress.
struct Stage {
  std::string_view name;
  double from, to;
};

/// Calls `work` once with each number below `count`, in any order. Throws what `work` throws, or Failure on
/// cancellation, once every thread has stopped.
inline void in_parallel(v1::IHost& host, const Stage& stage, std::size_t count,
                        const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr problem;
  const auto run = [&](bool reports) {
    try {
      for (std::size_t i = next++; i < count; i = next++) {
        const double done = stage.from + (stage.to - stage.from) * static_cast<double>(i) / static_cast<double>(count);
        (reports ? host.progress(done, stage.name) : host.check_cancelled()).value();
        work(i);
      }
    } catch (...) {
      next = count;
      const std::scoped_lock lock(mutex);
      if (!problem) problem = std::current_exception();
    }
  };
  {
    const std::uint64_t threads = std::min<std::uint64_t>(host.limit(Limit::threads), count);
    std::vector<std::jthread> others;
    while (others.size() + 1 < threads) others.emplace_back(run, false);
    run(true);
  }
  if (problem) std::rethrow_exception(problem);
}

}  // namespace wayside::roads
