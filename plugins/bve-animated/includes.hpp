// From a file and all that it includes to one list of parts.
#pragma once

#include "definition.hpp"

namespace bve_animated {

/// Each file is read once, however often it is included. An include that leads back to itself is reported and skipped.
/// Includes that multiply beyond reason throw Failure.
std::vector<LoadedPart> expand_includes(Context& context, const std::string& source);

}  // namespace bve_animated
