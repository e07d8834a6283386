#include "isolation/worker_pool.hpp"

#include <condition_variable>
#include <list>
#include <thread>

#include "dispatch/invocation.hpp"
#include "isolation/remote_plugin.hpp"
#include "platform/message.hpp"
#include "platform/process.hpp"

namespace wayside::host {

namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds longest_rest(5);

/// Enough for a chain of plugins on each thread. Each holds two descriptors, and all may hold a quarter of those.
std::size_t most_idle(const Limits& limits) {
  return std::min(8 + 4 * limits.threads, platform::most_open_files() / 8);
}

/// Ending a worker may close sessions, which gives others back. So workers are ended only after the lock is let go.
class IdleWorkers {
 public:
  /// Null if the plugin has none.
  std::unique_ptr<RemotePlugin> take(const Plugin& plugin) {
    const std::scoped_lock lock(mutex_);
    const auto found =
        std::find_if(idle_.begin(), idle_.end(), [&](const Idle& each) { return each.worker->serves(plugin); });
    if (found == idle_.end()) return nullptr;
    auto worker = std::move(found->worker);
    idle_.erase(found);
    return worker;
  }

  void keep(std::unique_ptr<RemotePlugin> worker) {
    if (worker->has_ended()) return;
    List retired;
    const std::scoped_lock lock(mutex_);
    const std::size_t most = most_idle(worker->limits());
    idle_.push_front({std::move(worker), Clock::now() + longest_rest});
    while (idle_.size() > most) retired.splice(retired.end(), idle_, std::prev(idle_.end()));
  }

  /// Gives whether there was any.
  template <class Condition>
  bool retire_if(Condition condition) {
    List retired;
    const std::scoped_lock lock(mutex_);
    for (auto each = idle_.begin(); each != idle_.end();) {
      const auto here = each++;
      if (condition(*here->worker, here->rests_until)) retired.splice(retired.end(), idle_, here);
    }
    return !retired.empty();
  }

 private:
  struct Idle {
    std::unique_ptr<RemotePlugin> worker;
    Clock::time_point rests_until;
  };
  using List = std::list<Idle>;

  std::mutex mutex_;
  List idle_;  // The most recently used first.
};

/// It keeps its worker to itself.
class RemoteSession final : public OpenSession {
 public:
  RemoteSession(Candidate candidate, std::unique_ptr<RemotePlugin> worker, std::weak_ptr<IdleWorkers> idle)
      : OpenSession(std::move(candidate)), worker_(std::move(worker)), idle_(std::move(idle)) {}
  ~RemoteSession() override {
    const auto idle = idle_.lock();
    if (worker_->close_session() && idle) idle->keep(std::move(worker_));
  }

 private:
  Result<Content> ask(CallContext& call, const Content& query) override { return worker_->query(call, query); }

  std::unique_ptr<RemotePlugin> worker_;
  std::weak_ptr<IdleWorkers> idle_;
};

class WorkerPool final : public Isolator {
 public:
  Result<Content> invoke(CallContext& call, const DispatchRequest& asked) override try {
    const ChainLink& link = *call.link();
    std::unique_ptr<RemotePlugin> worker = idle_->take(*link.candidate.plugin);
    while (worker && !worker->is_running()) worker = idle_->take(*link.candidate.plugin);
    if (!worker) worker = start(call);
    Result<Content> result = worker->run(call, asked);
    if (result && link.operation == Operation::open_session) {
      *asked.session = std::make_shared<RemoteSession>(link.candidate, std::move(worker), idle_);
    } else {
      idle_->keep(std::move(worker));
    }
    return result;
  } catch (const Failure& failure) {
    call.evidence().tainted = true;
    return failure.error();
  }

  void retire_outdated(const Registry& registry) override {
    idle_->retire_if([&](const RemotePlugin& worker, Clock::time_point) {
      const Plugin* current = registry.find(worker.id());
      return current == nullptr || !worker.serves(*current);
    });
  }

 private:
  std::unique_ptr<RemotePlugin> start(CallContext& call) {
    const std::shared_ptr<Plugin>& plugin = call.link()->candidate.plugin;
    call.tree().engine().log().write(LogLevel::debug,
                                     concat("starting a worker for the plugin '", plugin->info().id, "'"));
    start_clock();
    while (true) {
      try {
        return std::make_unique<RemotePlugin>(call.tree(), plugin);
      } catch (const Failure&) {
        // The idle ones may hold the descriptors or the processes that this one lacks.
        if (!idle_->retire_if([](const RemotePlugin&, Clock::time_point) { return true; })) throw;
      }
    }
  }

  /// The executor has no timers, so a thread that sleeps between rounds retires the workers that have rested too long.
  void start_clock() try {
    const std::scoped_lock starting(starting_);
    if (clock_.joinable()) return;
    clock_ = std::jthread([this](const std::stop_token& stop) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any never;
      while (!never.wait_for(lock, stop, longest_rest / 2, [&] { return stop.stop_requested(); })) {
        idle_->retire_if([](const RemotePlugin&, Clock::time_point rests_until) { return rests_until < Clock::now(); });
      }
    });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the bound on their number still holds.
  }

  std::shared_ptr<IdleWorkers> idle_ = std::make_shared<IdleWorkers>();
  std::mutex starting_;
  std::jthread clock_;
};

}  // namespace

std::unique_ptr<Isolator> make_worker_pool() { return std::make_unique<WorkerPool>(); }

}  // namespace wayside::host
