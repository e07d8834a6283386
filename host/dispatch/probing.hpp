// Asking a candidate whether it takes a request.
#pragma once

#include "dispatch/call_context.hpp"

namespace wayside::host {

/// Whether an isolated plugin's probe can go with its load, which saves a round trip to its worker.
bool probes_with_load(const ChainLink& link);

/// Gives no content if it does, and else Status::declined or its failure. Only loaders have a probe, so every other
/// candidate takes it. `scope` takes on what the probe looked at.
Result<Content> ask(CallContext& scope, const ChainLink& link);

}  // namespace wayside::host
