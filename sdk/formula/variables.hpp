// The variables that a formula may ask the simulator for.
#pragma once

#include <string_view>

namespace wayside::sdk::bve {

/// The simulator's name for what a formula calls `word`, which is in lower case. Empty if openBVE has no such variable.
std::string_view known_variable(std::string_view word);

}  // namespace wayside::sdk::bve
