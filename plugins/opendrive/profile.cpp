#include "profile.hpp"

#include "smoothing.hpp"

namespace wayside::opendrive {

namespace {

Cubic cubic_between(const Knot& from, const Knot& to) {
  const double run = to.s - from.s;
  const double mean = (to.value - from.value) / run;
  // Rounding error would keep a reader from seeing that a grade is even.
  const auto clean = [&](double slope) { return std::abs(slope) * std::max(run, 1.0) < 1e-9 ? 0 : slope; };
  return {from.s, from.value, clean(from.slope), clean(3 * mean - 2 * from.slope - to.slope) / run,
          clean(from.slope + to.slope - 2 * mean) / (run * run)};
}

}  // namespace

Profile fit_profile(std::span<const Knot> knots, double tolerance) {
  const auto fits = [&](std::size_t first, std::size_t last) {
    const Cubic cubic = cubic_between(knots[first], knots[last]);
    // Between two knots, an error of slope becomes one of value.
    for (std::size_t i = first + 1; i < last; ++i) {
      const double ds = knots[i].s - cubic.s;
      const double off = cubic.a + ds * (cubic.b + ds * (cubic.c + ds * cubic.d)) - knots[i].value;
      const double tilt = cubic.b + ds * (2 * cubic.c + ds * 3 * cubic.d) - knots[i].slope;
      if (std::abs(off) + std::abs(tilt) * (knots[i + 1].s - knots[i - 1].s) / 8 > tolerance) return false;
    }
    return true;
  };
  Profile profile;
  in_long_pieces(knots.size(), fits, [&](std::size_t first, std::size_t last) {
    profile.push_back(cubic_between(knots[first], knots[last]));
  });
  return profile;
}

Profile eased(double from, double to, double length) { return {cubic_between({0, from, 0}, {length, to, 0})}; }

}  // namespace wayside::opendrive
