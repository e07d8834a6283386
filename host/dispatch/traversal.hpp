// The one traversal.
#pragma once

#include "dispatch/call_context.hpp"

namespace wayside::host {

/// A heightfield that is left for a stream to model is placed as an object with no mesh, and with this child.
inline constexpr std::string_view unmodelled_child = "unmodelled";

/// Gives an "instances" record. See `traverse` in c/host.h.
Result<Content> traverse(CallContext& call, const Content& content);

}  // namespace wayside::host
