// The rest pose: what code that does not animate sees.
#pragma once

#include "definition.hpp"

namespace bve_animated {

/// State 0 of every part at its position, turned only by plain numbers, as one object. Throws Failure at a limit.
wayside::Object merge_rest_pose(IHost& host, std::span<const LoadedPart> parts);

}  // namespace bve_animated
