#include "reloader.hpp"

namespace wayside::viewer {

Reloader::Reloader(Host& host, std::function<Subject()> load, Reporter report)
    : host_(host),
      load_(std::move(load)),
      report_(std::move(report)),
      watcher_([this](const std::stop_token& stop) { watch(stop); }) {}

void Reloader::request() {
  const std::scoped_lock lock(mutex_);
  requested_ = true;
  woken_.notify_all();
}

std::optional<Subject> Reloader::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(loaded_, std::nullopt);
}

void Reloader::watch(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds interval(500);
  while (true) {
    std::unique_lock lock(mutex_);
    woken_.wait_for(lock, stop, interval, [&] { return requested_; });
    if (stop.stop_requested()) return;
    const bool requested = std::exchange(requested_, false);
    lock.unlock();
    try {
      if (host_.poll_changes().empty() && !requested) continue;
      Subject subject = load_();
      lock.lock();
      loaded_ = std::move(subject);
    } catch (const Failure& failure) {
      report_(failure.error().diagnostic());
    } catch (const std::exception& error) {
      report_(failed(std::string("cannot reload: ") + error.what()).diagnostic());
    }
  }
}

}  // namespace wayside::viewer
