// The one traversal.
#pragma once

#include "dispatch/call_context.hpp"

namespace wayside::host {

/// Gives an "instances" record. See `traverse` in c/host.h.
Result<Content> traverse(CallContext& call, const Content& content);

}  // namespace wayside::host
