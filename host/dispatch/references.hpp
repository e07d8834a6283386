// Making and resolving lazy references.
#pragma once

#include "dispatch/call.hpp"

namespace wayside::host {

Result<Content> register_content(Call& call, const Request& request);

/// The caller takes on the evidence with Call::absorb.
AnswerPtr dispatch_reference(Call& call, const Content& reference);

inline Result<Content> resolve(Call& call, const Content& reference) {
  return call.absorb(*dispatch_reference(call, reference));
}

}  // namespace wayside::host
