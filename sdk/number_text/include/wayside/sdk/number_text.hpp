// Numbers as text, for exported files and for messages. Nothing here depends on the locale.
#pragma once

#include <string>

namespace wayside::sdk {

/// The fewest digits that read back as the same number. Only a very large or very small one has an exponent. -0 is "0".
/// A number that is not finite is "inf" or "nan", which neither JSON nor SVG allows.
std::string number_text(double number);

/// The same, after rounding to at most this many decimals.
std::string number_text(double number, int decimals);

/// Such as "500 m" or "2.5 km".
std::string distance_text(double metres);

/// The largest of 1, 2 and 5 times a power of ten that is at most `limit`, which must be above 0.
double round_number_within(double limit);

}  // namespace wayside::sdk
