// The program that an isolated plugin runs in.
#pragma once

#include <cstdint>

#include <wayside/c/embed/options.h>
#include <wayside/host/export.hpp>

namespace wayside::host {

/// The exit status of a worker that had no memory left to answer with.
constexpr int worker_out_of_memory = 112;
/// That of a Python which cannot import the package `wayside`.
constexpr int worker_lacks_numpy = 113;

/// Serves calls until the host hangs up, and gives the exit status.
WAYSIDE_HOST_API int run_worker();

/// What a script's `serve` is first asked for: to run the script, or say why it cannot be used. There is no request.
constexpr std::uint32_t open_script = UINT32_MAX;

}  // namespace wayside::host

/// As run_worker, in a Python process, whose plugin is `serve`.
extern "C" WAYSIDE_HOST_API int wayside_private_run_script_worker(wayside_serve serve);
