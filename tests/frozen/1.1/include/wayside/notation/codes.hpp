// The codes that tell sorts of problems apart. Link Wayside::notation.
#pragma once

#include <string>
#include <string_view>

namespace wayside {

/// The code that a diagnostic's message ends with, as in "the curve does not fit [mitre]". Empty if it has none. A code
/// is a small ASCII letter, followed by any of those, digits, `_` and `-`.
std::string_view code_of(std::string_view message);

/// The message with `code` at its end, where `code_of` finds it.
std::string with_code(std::string_view message, std::string_view code);

}  // namespace wayside
