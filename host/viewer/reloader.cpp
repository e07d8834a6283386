#include "reloader.hpp"

namespace wayside::viewer {

Reloader::Reloader(Host& host, std::function<Subject()> load, Reporter report)
    : host_(host), load_(std::move(load)), report_(std::move(report)) {}

std::optional<Subject> Reloader::take() {
  const auto now = std::chrono::steady_clock::now();
  if (!looking_ && (requested_ || now >= next_look_)) {
    looking_.emplace(host_, [this, requested = std::exchange(requested_, false)] { return look(requested); });
  }
  if (!looking_ || !looking_->is_ready()) return std::nullopt;
  std::optional<Subject> loaded = looking_->get();
  looking_.reset();
  next_look_ = now + std::chrono::milliseconds(500);
  return loaded;
}

std::optional<Subject> Reloader::look(bool requested) {
  try {
    if (!host_.poll_changes().empty() || requested) return load_();
  } catch (const Failure& failure) {
    report_(failure.error().diagnostic());
  } catch (const std::exception& error) {
    report_(failed(std::string("cannot reload: ") + error.what()).diagnostic());
  }
  return std::nullopt;
}

}  // namespace wayside::viewer
