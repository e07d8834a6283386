// The workers of one host.
//
// A worker is to an isolated plugin what an instance is to any other: it serves one call at a time, and the host makes
// as many as it needs. So a crash takes down that one call and nothing else.
#pragma once

#include "dispatch/isolator.hpp"

namespace wayside::host {

/// It keeps a bounded number of idle workers, each for a few seconds.
std::unique_ptr<Isolator> make_worker_pool();

}  // namespace wayside::host
