// Sharing a loop among the executor's threads.
#pragma once

#include <cstdint>

#include <wayside/host/executor.hpp>

namespace wayside::host {

/// Calls `body` with each number below `count`, starting them in order, on at most `threads` threads. Once one gives
/// false or throws, no more are started. It returns, or throws the first exception, when all have ended.
///
/// The caller is one of the threads, and waits only for calls that have begun. So loops may nest, and they finish
/// however busy the executor is.
void for_each_index(Executor& executor, std::uint64_t threads, std::uint64_t count,
                    const std::function<bool(std::uint64_t)>& body);

}  // namespace wayside::host
