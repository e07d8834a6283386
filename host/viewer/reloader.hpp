// Loads the subject again whenever a file or a plugin that it came from changes.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "subject.hpp"

namespace wayside::viewer {

/// It watches and loads on a thread of its own, so the picture keeps moving. A load that fails is only reported.
class Reloader {
 public:
  /// `load` and `report` are called on that thread.
  Reloader(Host& host, std::function<Subject()> load, Reporter report);

  /// Loads again even if nothing has changed.
  void request();
  /// The latest subject to have loaded since the last call.
  std::optional<Subject> take();

 private:
  void watch(const std::stop_token& stop);

  Host& host_;
  std::function<Subject()> load_;
  Reporter report_;
  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool requested_ = false;
  std::optional<Subject> loaded_;
  std::jthread watcher_;
};

}  // namespace wayside::viewer
