// Calling a plugin that runs in a worker process.
//
// A worker is to an isolated plugin what an instance is to any other: it serves one call at a time, and the host makes
// as many as it needs. So a crash takes down that one call and nothing else.
#pragma once

#include "dispatch/dispatch.hpp"

namespace wayside::host {

/// Does the task of `call` in a worker, and serves the callbacks that come from there.
Result<Content> call_in_worker(Call& call, const Order& order);

}  // namespace wayside::host
