// Making and resolving lazy references.
#pragma once

#include "dispatch/call_context.hpp"

namespace wayside::host {

Result<Content> register_content(CallContext& call, const Request& request);

/// The caller takes on the evidence with CallContext::absorb.
AnswerPtr dispatch_reference(CallContext& call, const Content& reference);

inline Result<Content> resolve(CallContext& call, const Content& reference) {
  return call.absorb(*dispatch_reference(call, reference));
}

}  // namespace wayside::host
