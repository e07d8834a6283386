// Serving one request.
#pragma once

#include "dispatch/call_context.hpp"

namespace wayside::host {

/// The caller is left as it was: it takes on the evidence with CallContext::absorb.
AnswerPtr dispatch(CallContext& caller, const DispatchRequest& asked);

/// Dispatches and absorbs.
inline Result<Content> serve(CallContext& caller, const DispatchRequest& asked) {
  return caller.absorb(*dispatch(caller, asked));
}

}  // namespace wayside::host
