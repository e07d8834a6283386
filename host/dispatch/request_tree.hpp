// What a top-level request shares with all the requests under it: options, budgets and progress.
#pragma once

#include <wayside/host.hpp>

#include "content/record.hpp"
#include "dispatch/engine.hpp"

namespace wayside::host {

class RequestTree {
 public:
  RequestTree(Engine& engine, const CallOptions& options);

  [[nodiscard]] Engine& engine() const { return engine_; }
  [[nodiscard]] const Registry& registry() const { return *registry_; }
  [[nodiscard]] const Limits& limits() const { return registry_->limits(); }
  [[nodiscard]] const CallOptions& options() const { return options_; }
  [[nodiscard]] bool cancelled() const { return options_.cancel.stop_requested(); }
  RecordStore& store() { return store_; }

  /// Counts requests against the budget, unless they would pass it.
  bool spend(std::uint64_t calls);
  /// Whether one more request goes into the trace, which would otherwise take gigabytes before `calls` ran out.
  bool may_trace() { return options_.trace && traced_++ < most_traced; }
  [[nodiscard]] std::uint64_t untraced() const { return std::max(traced_.load(), most_traced) - most_traced; }
  /// Only the outermost level that has reported is heard, so that a route's progress does not jump with each object.
  void progress(std::uint32_t level, double fraction, std::string_view stage);

  /// For an export: the request that gave the content.
  const Report* origin = nullptr;

 private:
  static constexpr std::uint64_t most_traced = 10'000;

  Engine& engine_;
  std::shared_ptr<const Registry> registry_;
  const CallOptions& options_;
  RecordStore store_;
  std::atomic<std::uint64_t> calls_{0};
  std::atomic<std::uint64_t> traced_{0};
  std::mutex progress_mutex_;
  std::uint32_t progress_level_ = UINT32_MAX;
};

}  // namespace wayside::host
