// A configuration from its text.
#pragma once

#include <wayside/host/configuration.hpp>

namespace wayside::host {

/// Relative paths start from the folder of `path`, or with no path from the working folder. Throws Failure.
Configuration parse_configuration(std::string_view text, const std::string& path);

}  // namespace wayside::host
