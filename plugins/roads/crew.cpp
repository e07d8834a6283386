#include "crew.hpp"

#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>

namespace wayside::roads {

struct Crew::Shared {
  std::mutex mutex;
  std::condition_variable work_waiting;
  std::condition_variable work_done;
  const std::function<void(std::size_t)>* work = nullptr;
  std::size_t next = 0;
  std::size_t count = 0;
  std::size_t busy = 0;
  bool dismissed = false;
  bool at_full_strength = false;  // The system has refused a thread, so those that there are do the work.
  std::exception_ptr problem;
  std::vector<std::jthread> threads;  // Last, so that they are joined before the rest goes.

  /// Takes pieces until none is left, holding the lock only between them.
  void drain(std::unique_lock<std::mutex>& lock, const std::function<void(std::size_t)>& each) {
    ++busy;
    while (next < count) {
      const std::size_t piece = next++;
      lock.unlock();
      try {
        each(piece);
        lock.lock();
      } catch (...) {
        lock.lock();
        next = count;
        if (!problem) problem = std::current_exception();
      }
    }
    if (--busy == 0) work_done.notify_one();
  }

  void serve() {
    std::unique_lock lock(mutex);
    while (true) {
      work_waiting.wait(lock, [&] { return dismissed || next < count; });
      if (dismissed) return;
      drain(lock, *work);
    }
  }
};

Crew::Crew(v1::IHost& host) : host_(host), shared_(std::make_unique<Shared>()) {}

Crew::~Crew() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->dismissed = true;
  shared_->work_waiting.notify_all();
}

void Crew::share(const Stage& stage, std::size_t count, const std::function<void(std::size_t)>& work) {
  Shared& shared = *shared_;
  const std::uint64_t threads = std::min<std::uint64_t>(host_.limit(Limit::threads), count);
  while (!shared.at_full_strength && shared.threads.size() + 1 < threads) {
    try {
      shared.threads.emplace_back(&Shared::serve, &shared);
    } catch (const std::system_error&) {
      shared.at_full_strength = true;
    }
  }

  std::unique_lock lock(shared.mutex);
  shared.work = &work;
  shared.next = 0;
  shared.count = count;
  shared.work_waiting.notify_all();
  shared.drain(lock, [&](std::size_t piece) {
    const double share = static_cast<double>(piece) / static_cast<double>(count);
    host_.progress(stage.from + (stage.to - stage.from) * share, stage.name).value();
    work(piece);
  });
  shared.work_done.wait(lock, [&] { return shared.busy == 0; });
  if (shared.problem) std::rethrow_exception(std::exchange(shared.problem, nullptr));
}

}  // namespace wayside::roads
