// openBVE's formula language, compiled to the API's animation.
#pragma once

#include <random>

#include <wayside/animation.hpp>

namespace wayside::sdk::bve {

struct Compiled {
  Function function = Function::none;
  std::vector<std::string> unknown_variables;  ///< They are asked of the simulator all the same, in lower case.
};

/// Adds one function to `animation`, or fails and adds nothing. The error's message says where and why. `chance`
/// gives the random numbers that are drawn once, as the file loads.
Result<Compiled> compile_formula(std::string_view formula, AnimationBuilder& animation, std::uint64_t most_nesting,
                                 std::minstd_rand& chance);

}  // namespace wayside::sdk::bve
