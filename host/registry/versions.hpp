// The order of versions.
#pragma once

#include <string_view>

namespace wayside::host {

/// Any text has a place in the order, which for semantic versions is theirs: 0.9 < 0.10.0-rc.2 < 0.10.0-rc.10 < 0.10.
/// A leading `v`, trailing zeros and whatever follows a `+` make no difference.
bool is_older(std::string_view version, std::string_view than);

}  // namespace wayside::host
