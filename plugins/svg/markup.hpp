// Numbers and users' text, as they are written in SVG.
#pragma once

#include <string>
#include <string_view>

namespace svg {

/// To three decimals, without needless zeros, whatever the locale. 0 if it is not finite.
std::string number(double value);
/// Safe in an element or an attribute. Characters that XML cannot hold become spaces, and a name that is not UTF-8, as
/// a file's may be, is read as CP1252.
std::string escaped(std::string_view name);
/// About how wide UTF-8 text is in a sans-serif font of size 1, erring on the wide side.
double text_width(std::string_view text);

}  // namespace svg
