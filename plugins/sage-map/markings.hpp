// The arrowheads and words on generated textures, which show which way a segment runs.
#pragma once

#include "templates.hpp"

namespace wayside::sage {

/// Straight lines on one repeat of the straight tile, in road widths: x from the segment's start, and y to its left.
struct Marking {
  std::vector<std::array<Vec2d, 2>> lines;
  double line_width = 0;
  double period = 1;  ///< It goes into the atlas's span a whole number of times.
};

/// What a template that is named like "WordStopHere" says: "STOP HERE". Empty for other names.
std::string painted_words(std::string_view name);

/// No lines for a look that has no direction. `words` are from painted_words, and the rest is in road widths.
Marking marking_of(Look look, std::string_view words, double half_width, double span);

}  // namespace wayside::sage
