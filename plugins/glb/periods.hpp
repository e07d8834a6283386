// How an animation's function repeats, read from its code.
#pragma once

#include <optional>

#include <wayside/animation.hpp>

namespace glb {

/// A function for which f(t + period) = f(t) + rate * period, with every variable but `time` at 0.
struct Rhythm {
  double period = 0;    ///< In seconds. 0 if any will do, as for a constant or a straight line.
  double rate = 0;      ///< For each second.
  double shortest = 0;  ///< The period of its quickest term, in seconds. 0 if it has none.

  [[nodiscard]] bool constant() const { return period == 0 && rate == 0; }
};

/// Empty for Function::none.
std::span<const wayside::Instruction> code_of(const wayside::Animation& animation, wayside::Function function);

/// Nothing if it depends on its own past or on chance, or is not seen to repeat within a day. `time` is the number of
/// that variable.
std::optional<Rhythm> rhythm_of(const wayside::Animation& animation, wayside::Function function, std::size_t time);

/// The rhythm of something that repeats whenever a function gains `turn`, as its sine does with 2 pi.
std::optional<Rhythm> wrapped(const Rhythm& rhythm, double turn);

}  // namespace glb
