// Krüger's series to the third power of the flattening, which is good to a millimetre within 3,000 km of the meridian.
#include "transverse_mercator.hpp"

#include <array>
#include <cmath>
#include <complex>

namespace wayside::elevation {

namespace {

/// angle + a sin(2 angle) + b sin(4 angle) + c sin(6 angle)
template <class Angle>
Angle with_harmonics(Angle angle, const std::array<double, 3>& sizes) {
  Angle sum = angle;
  for (std::size_t i = 0; i < sizes.size(); ++i) sum += sizes[i] * std::sin(angle * static_cast<double>(2 * i + 2));
  return sum;
}

}  // namespace

Vec2d unproject(const TransverseMercator& projection, double radius, double polar_radius, Vec2d point) {
  const double n = (radius - polar_radius) / (radius + polar_radius);
  const double n2 = n * n;
  const double n3 = n2 * n;
  // The radius of a circle that is as long as a meridian, and how far round it the origin lies.
  const double circle = radius / (1 + n) * (1 + n2 / 4 + n2 * n2 / 64);
  const double start = with_harmonics(projection.origin.y, {-3 * n / 2 + 9 * n3 / 16, 15 * n2 / 16, -35 * n3 / 48});

  const Vec2d on_circle = (point - projection.false_origin) / (projection.scale * circle);
  const std::complex<double> on_sphere =
      with_harmonics(std::complex(start + on_circle.y, on_circle.x),
                     {-n / 2 + 2 * n2 / 3 - 37 * n3 / 96, -n2 / 48 - n3 / 15, -17 * n3 / 480});
  const double conformal = std::asin(std::sin(on_sphere.real()) / std::cosh(on_sphere.imag()));
  return {projection.origin.x + std::atan2(std::sinh(on_sphere.imag()), std::cos(on_sphere.real())),
          with_harmonics(conformal, {2 * n - 2 * n2 / 3 - 2 * n3, 7 * n2 / 3 - 8 * n3 / 5, 56 * n3 / 15})};
}

}  // namespace wayside::elevation
