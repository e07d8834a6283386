// From the parameters that a caller gave to those that one plugin gets.
#pragma once

#include "dispatch/call_context.hpp"

namespace wayside::host {

/// Converts those that the candidate declares, adds inherited values and its defaults, and loads paths given for
/// content. Others travel on unchanged. Gives a "parameters" record, or an empty handle for none.
Result<Content> bind(CallContext& scope, const Candidate& candidate, const Parameters& given);

/// Takes out what only `caller`'s binding put in: its defaults, so that the next plugin gets its own, and
/// inherited values, which reach whoever declares them anyway.
void remove_callers_defaults(const CallContext& caller, Parameters& passed);

}  // namespace wayside::host
