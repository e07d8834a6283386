// The program that an isolated plugin runs in.
#pragma once

#include <wayside/host/export.hpp>

namespace wayside::host {

// The descriptors that a worker starts with.
constexpr int worker_channel = 3;   ///< Messages, both ways.
constexpr int worker_lifeline = 4;  ///< The number of each call to cancel. When it closes, the host is gone.

/// The exit status of a worker that had no memory left to answer with.
constexpr int worker_out_of_memory = 112;

/// Serves calls until the host hangs up, and gives the exit status.
WAYSIDE_HOST_API int run_worker();

}  // namespace wayside::host
