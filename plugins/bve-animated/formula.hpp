// The formula language, compiled to the API's animation.
#pragma once

#include <random>

#include <wayside/animation.hpp>

namespace bve_animated {

struct Compiled {
  wayside::Function function = wayside::Function::none;
  std::vector<std::string> unknown_variables;  ///< They are asked of the simulator all the same, in lower case.
};

/// Adds one function to `animation`, or fails and adds nothing. The error's message says where and why. `chance`
/// gives the random numbers that are drawn once, as the file loads.
wayside::Result<Compiled> compile_formula(std::string_view formula, wayside::AnimationBuilder& animation,
                                          std::uint64_t most_nesting, std::minstd_rand& chance);

}  // namespace bve_animated
