// One stage of the work, shared among the host's threads.
#pragma once

#include <functional>

#include <wayside/ihost.hpp>

namespace wayside::roadworks {

/// A stage's name, and its part of the whole call's progress.
struct Stage {
  std::string_view name;
  double from, to;
};

/// Calls `work` once with each number below `count`, several at once. Throws what `work` throws, or Failure on
/// cancellation, once every thread has left it.
void run_stage(v1::IHost& host, const Stage& stage, std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace wayside::roadworks
