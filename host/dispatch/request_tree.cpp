#include "dispatch/request_tree.hpp"

namespace wayside::host {

RequestTree::RequestTree(Engine& engine, const CallOptions& options)
    : engine_(engine),
      registry_(engine.registry()),
      options_(options),
      store_(registry_->limits(), engine.census(), &registry_->types()) {}

bool RequestTree::spend(std::uint64_t calls) {
  if (calls_.fetch_add(calls, std::memory_order_relaxed) + calls <= limits().calls) return true;
  calls_.fetch_sub(calls, std::memory_order_relaxed);
  return false;
}

void RequestTree::progress(std::uint32_t level, double fraction, std::string_view stage) {
  if (!options_.progress || !(fraction >= 0)) return;
  const std::scoped_lock lock(progress_mutex_);
  if (level > progress_level_) return;
  progress_level_ = level;
  options_.progress(std::min(fraction, 1.0), stage);
}

}  // namespace wayside::host
