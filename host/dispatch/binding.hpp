// From the parameters that a caller gave to those that one plugin gets.
#pragma once

#include "dispatch/call.hpp"

namespace wayside::host {

/// Converts those that the candidate declares, adds its defaults, and loads paths given for content. Others travel on
/// unchanged. Gives a "parameters" record, or an empty handle for none.
Result<Content> bind(Call& scope, const Candidate& candidate, const Parameters& given);

/// Takes out what only `caller`'s own defaults put in, so that the next plugin gets its own.
void remove_callers_defaults(const Task& caller, Parameters& passed);

}  // namespace wayside::host
