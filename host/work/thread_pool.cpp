#include "work/thread_pool.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <system_error>

#include "platform/terminal.hpp"

namespace wayside::host {

struct ThreadPool::Queue {
  struct Waiting {
    std::function<void()> work;
    std::stop_token cancel;
  };

  std::mutex mutex;
  std::condition_variable changed;
  std::multimap<double, Waiting, std::greater<>> waiting;
  std::size_t running = 0;
  std::size_t most_running = 1;
  bool closed = false;

  void serve() {
    platform::prepare_thread_for_crash();
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [&] { return closed || (!waiting.empty() && running < most_running); });
      if (closed) return;
      auto next = waiting.extract(waiting.begin());
      ++running;
      lock.unlock();
      if (!next.mapped().cancel.stop_requested()) next.mapped().work();
      next = {};  // What the work holds may submit more as it is destroyed.
      lock.lock();
      --running;
    }
  }
};

ThreadPool::ThreadPool() : queue_(std::make_shared<Queue>()) {}

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(queue_->mutex);
    queue_->closed = true;
    queue_->changed.notify_all();
  }
  for (std::thread& thread : threads_) {
    if (thread.get_id() == std::this_thread::get_id()) {
      thread.detach();
    } else {
      thread.join();
    }
  }
}

void ThreadPool::set_threads(std::size_t threads) {
  const std::scoped_lock lock(queue_->mutex);
  queue_->most_running = threads;
  queue_->changed.notify_all();
}

void ThreadPool::submit(std::function<void()> work, double priority, std::stop_token cancel) {
  std::unique_lock lock(queue_->mutex);
  if (queue_->closed) return;
  try {
    const std::size_t wanted = std::min(queue_->most_running, queue_->running + queue_->waiting.size() + 1);
    if (threads_.size() < wanted) threads_.emplace_back(&Queue::serve, queue_);
  } catch (const std::system_error&) {
    // Under a cap on memory or processes, the threads that did start do all the work.
    if (threads_.empty()) {
      lock.unlock();
      if (!cancel.stop_requested()) work();
      return;
    }
  }
  queue_->waiting.emplace(priority, Queue::Waiting{std::move(work), std::move(cancel)});
  queue_->changed.notify_one();
}

}  // namespace wayside::host
