#include <condition_variable>
#include <deque>
#include <mutex>

#include <wayside/host/resolving.hpp>

namespace wayside {

/// The executor's work shares it, and may start after the Resolving and its host are gone.
struct host::ResolvingState {
  ResolvingState(Host& owner, const CallOptions& given)
      : host(owner),
        options{.cancel = stop.get_token(), .cache = given.cache, .trace = given.trace},
        forward(given.cancel, [this] { stop.request_stop(); }) {}

  void resolve(std::size_t index, const Reference& reference) {
    std::unique_lock lock(mutex);
    if (abandoned) return;
    ++running;
    lock.unlock();
    Outcome<Content> content = load(reference);
    lock.lock();
    ready.push_back({index, std::move(content)});
    --running;
    changed.notify_all();
  }

  Outcome<Content> load(const Reference& reference) try {
    return host.resolve(reference, options);
  } catch (const std::exception& exception) {
    // An embedder's file system may throw.
    return {failed(exception.what(), {std::string(reference.source())}), {}};
  }

  Host& host;
  std::stop_source stop;
  CallOptions options;
  std::stop_callback<std::function<void()>> forward;
  std::size_t remaining = 0;  // Only the owner's thread uses it.

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Resolving::Resolved> ready;
  std::size_t running = 0;
  bool abandoned = false;
};

Resolving::Resolving(Host& host, std::span<const Reference> references, double priority, const CallOptions& options)
    : state_(std::make_shared<host::ResolvingState>(host, options)) {
  for (const Reference& reference : references) {
    const std::size_t index = state_->remaining++;
    host.executor().submit([state = state_, index, reference] { state->resolve(index, reference); }, priority, {});
  }
}

Resolving::~Resolving() {
  if (!state_) return;
  cancel();
  std::unique_lock lock(state_->mutex);
  state_->abandoned = true;
  state_->changed.wait(lock, [&] { return state_->running == 0; });
  state_->ready.clear();
}

std::optional<Resolving::Resolved> Resolving::take() {
  const std::scoped_lock lock(state_->mutex);
  if (state_->ready.empty()) return std::nullopt;
  Resolved first = std::move(state_->ready.front());
  state_->ready.pop_front();
  --state_->remaining;
  return first;
}

std::optional<Resolving::Resolved> Resolving::wait() {
  if (std::unique_lock lock(state_->mutex); state_->remaining > 0) {
    state_->changed.wait(lock, [&] { return !state_->ready.empty(); });
  }
  return take();
}

std::size_t Resolving::remaining() const { return state_->remaining; }
void Resolving::cancel() { state_->stop.request_stop(); }

}  // namespace wayside
