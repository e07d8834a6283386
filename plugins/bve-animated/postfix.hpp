// Formulas in reverse Polish notation, which the keys that end in FunctionRPN hold.
#pragma once

#include <wayside/ihost.hpp>

namespace bve_animated {

/// The same formula as calls: `time 2 mod` is `Mod[time,2]`. Names are left for compile_formula to judge.
wayside::Result<std::string> postfix_as_calls(std::string_view postfix);

}  // namespace bve_animated
