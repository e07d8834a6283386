// Loads the subject again whenever a file or a plugin that it came from changes.
#pragma once

#include "cli/background.hpp"
#include "subject.hpp"

namespace wayside::viewer {

/// It watches and loads on the host's executor, so the picture keeps moving. A load that fails is only reported.
class Reloader {
 public:
  /// `load` and `report` are called there.
  Reloader(Host& host, std::function<Subject()> load, Reporter report);

  /// Loads again even if nothing has changed.
  void request() { requested_ = true; }
  /// Call it each frame. Gives a subject if one has loaded since the last call.
  std::optional<Subject> take();

 private:
  std::optional<Subject> look(bool requested);

  Host& host_;
  std::function<Subject()> load_;
  Reporter report_;
  bool requested_ = false;
  std::chrono::steady_clock::time_point next_look_;
  std::optional<cli::Background<std::optional<Subject>>> looking_;
};

}  // namespace wayside::viewer
