// Reading the settings in an openBVE train's `.cfg` files.
#pragma once

#include <wayside/sdk/bve.hpp>

namespace wayside::sdk::bve {

/// The name of a section or a key as it is compared: in lower case, and without spaces.
std::string keyword(std::string_view name);

/// As read_sections, for a file that may start with a line such as `Version 1.0`.
std::vector<Section> read_versioned_sections(v1::IHost& host, std::string_view path, std::string_view text);

/// Registers `request`, with its parameters as hints. If the file is missing or of no use, that is reported at `at`
/// under `name`, as the line spells it, and the reference is empty. Cancellation throws Failure.
Reference register_named(v1::IHost& host, Request request, std::string_view name, const Location& at);

}  // namespace wayside::sdk::bve
