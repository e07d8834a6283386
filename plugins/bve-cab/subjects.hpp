// What an element shows, as a formula of openBVE's.
#pragma once

#include "keys.hpp"

namespace bve_cab {

/// A number as a formula spells it, in brackets.
std::string term(double number);

/// The section's Subject, in brackets. One that is unknown is reported, and gives 0.
std::string subject_of(Keys& keys);
/// The same for a needle. That of a clock does not run backwards at the hour, and may be smooth.
std::string needle_subject_of(Keys& keys);

}  // namespace bve_cab
