// Sharing independent pieces of work among as many threads as the host allows.
#pragma once

#include <functional>
#include <memory>

#include <wayside/ihost.hpp>

namespace wayside::roads {

/// A stage's name, and its part of the whole call's progress.
struct Stage {
  std::string_view name;
  double from, to;
};

/// The threads of one call. They stay from stage to stage, and a stage never waits for one that has not woken yet.
class Crew {
 public:
  explicit Crew(v1::IHost& host);
  ~Crew();

  [[nodiscard]] v1::IHost& host() const { return host_; }
  /// Calls `work` once with each number below `count`, in any order. Throws what `work` throws, or Failure on
  /// cancellation, once every thread has left it.
  void share(const Stage& stage, std::size_t count, const std::function<void(std::size_t)>& work);

 private:
  struct Shared;
  v1::IHost& host_;
  std::unique_ptr<Shared> shared_;
};

}  // namespace wayside::roads
