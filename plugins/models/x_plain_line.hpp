// The lines that make up nearly all of a text .x file, such as `-5.8;0.7;170.0;,` and `3;0,1,2;,`.
#pragma once

#include <string_view>
#include <vector>

namespace models {

/// Appends the numbers of a line that has only short decimals, separators and blanks. Any other line, and one that may
/// have a decimal comma, gives false and appends nothing. This reads a route's models in a third of the time that the
/// general reader takes.
bool read_plain_line(std::string_view line, std::vector<double>& numbers);

}  // namespace models
