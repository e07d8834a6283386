// An automatic driver.
#pragma once

#include "physics.hpp"

namespace simulator {

/// A speed in m/s that the train must be down to in so many metres. At 0 m or less it holds already.
struct Target {
  double distance = 0;
  double speed = 0;
};

/// Metres short of a place to stop from which the driver does not move up to it.
constexpr double close_enough = 1;

/// Where to put the handles next, to go as fast as the targets allow.
Handles drive(const Physics& train, Handles now, std::span<const Target> targets);

}  // namespace simulator
