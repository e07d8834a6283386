// The program that an isolated plugin runs in.
#pragma once

#include <wayside/host/export.hpp>

namespace wayside::host {

/// The exit status of a worker that had no memory left to answer with.
constexpr int worker_out_of_memory = 112;

/// Serves calls until the host hangs up, and gives the exit status.
WAYSIDE_HOST_API int run_worker();

}  // namespace wayside::host
