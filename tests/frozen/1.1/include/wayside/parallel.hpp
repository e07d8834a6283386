// Sharing a loop among the host's threads. c/work.h states the contract.
#pragma once

#include <mutex>

#include <wayside/c/work.h>
#include <wayside/ihost.hpp>

namespace wayside {

/// Calls `body(index)` for each index below `count`, several at once. It throws what the lowest index threw, or Failure
/// if the call is cancelled, once all that began have ended. Under a host of release 1.0, the caller does them all.
template <class Body>
void parallel_for(v1::IHost& host, std::size_t count, Body body) {
  const auto* table = host.find_interface<wayside_work_v1>(WAYSIDE_WORK_V1);
  if (table == nullptr) {
    for (std::size_t index = 0; index < count; ++index) body(index);
    return;
  }
  struct Loop {
    Body& body;
    std::uint64_t failed_at;
    std::exception_ptr problem{};
    std::mutex mutex{};
  } loop{body, count};
  const auto run = [](void* context, std::uint64_t index) noexcept -> wayside_status {
    Loop& self = *static_cast<Loop*>(context);
    try {
      self.body(static_cast<std::size_t>(index));
      return WAYSIDE_OK;
    } catch (...) {
      const std::scoped_lock lock(self.mutex);
      if (index < self.failed_at) self.failed_at = index, self.problem = std::current_exception();
      return WAYSIDE_FAILED;
    }
  };
  const auto status = static_cast<Status>(table->for_each(host.call(), count, run, &loop));
  if (loop.problem) std::rethrow_exception(loop.problem);
  if (status != Status::ok) throw Failure({status, status == Status::cancelled ? "cancelled" : "out of memory"});
}

}  // namespace wayside
