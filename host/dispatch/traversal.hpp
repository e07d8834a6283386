// The one traversal.
#pragma once

#include "dispatch/call.hpp"

namespace wayside::host {

/// Gives an "instances" record. See `traverse` in c/host.h.
Result<Content> traverse(Call& call, const Content& content);

}  // namespace wayside::host
