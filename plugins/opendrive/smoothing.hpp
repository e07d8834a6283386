// Taking the corners out of a line of straight steps, and dividing the result into few pieces.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <wayside/math.hpp>

namespace wayside::opendrive {

/// Two numbers at some distance along a road: x and y in plan, or the heights of its middle and its side.
struct Vertex {
  double along = 0;
  Vec2d value;
};

struct Sample {
  double along = 0;
  Vec2d value, slope, bend;  ///< With its first and second derivative.
};

/// In metres.
struct Smoothing {
  double ease = 0;       ///< Close corners are spread this far to each side, unless the bend is tight.
  double cut = 0;        ///< About the most by which a corner is cut.
  double pin_reach = 0;  ///< How much of the curve `pin` bends.
};

/// Samples of a curve whose second derivative is continuous, and 0 at both ends. It has the line's ends and long
/// straights. The samples are close enough for a cubic to join each two. `line` starts at 0 and has some length.
std::vector<Sample> smooth(std::span<const Vertex> line, const Smoothing& smoothing);

/// Bends the start (0) or the end (1) of a smoothed curve to a value and a slope. The other end stays as it is.
void pin(std::span<Sample> curve, std::size_t end, Vec2d value, Vec2d slope, const Smoothing& smoothing);

/// Divides samples into long pieces, and gives the first and last of each to `take`. Neighbours need not pass `fits`.
template <class Fits, class Take>
void in_long_pieces(std::size_t samples, const Fits& fits, const Take& take) {
  for (std::size_t first = 0; first + 1 < samples;) {
    std::size_t good = first + 1;
    std::size_t bad = samples;
    while (good + 1 < bad) {
      // Doubling first keeps the work in proportion to the piece.
      const std::size_t last = bad == samples ? std::min(2 * good - first, samples - 1) : (good + bad) / 2;
      (fits(first, last) ? good : bad) = last;
    }
    take(first, good);
    first = good;
  }
}

}  // namespace wayside::opendrive
