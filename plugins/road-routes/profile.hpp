// The heights along a line.
#pragma once

#include "rules.hpp"

namespace wayside::routes {

/// Fits heights to line after line, keeping its memory.
class Profiler {
 public:
  explicit Profiler(const Rules& rules) : rules_(rules) {}

  /// Gives the heights that stay nearest to the ground within the rules. False, with nothing changed, if none do.
  bool fit(std::span<Station> line);
  /// Likewise, with straight bridges and tunnels, vertical curves, and small bumps of the ground evened out.
  bool grade(std::span<Station> line);

 private:
  /// Fits to targets_.
  bool solve(std::span<Station> line);
  void round_off(std::span<Station> line) const;

  const Rules& rules_;
  std::vector<double> rises_;  // The most, up to each station.
  std::vector<Band> limits_;
  std::vector<Band> targets_;
};

}  // namespace wayside::routes
