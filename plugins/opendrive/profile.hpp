// A number that changes along a road, as OpenDRIVE's runs of cubics.
#pragma once

#include <span>
#include <vector>

namespace wayside::opendrive {

/// a + b ds + c ds^2 + d ds^3, where ds counts from `s`.
struct Cubic {
  double s = 0;
  double a = 0, b = 0, c = 0, d = 0;
};

using Profile = std::vector<Cubic>;

struct Knot {
  double s = 0;
  double value = 0, slope = 0;
};

/// Few cubics that pass within `tolerance` of each knot. They meet at knots, with those knots' values and slopes.
Profile fit_profile(std::span<const Knot> knots, double tolerance);
/// One cubic that is level at both ends.
Profile eased(double from, double to, double length);

}  // namespace wayside::opendrive
