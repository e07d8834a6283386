#include <array>
#include <cmath>
#include <numbers>

#include <wayside/sdk/noise.hpp>
#include <wayside/sdk/random.hpp>

namespace wayside::sdk {
namespace {

/// The cosine and sine of 22.5 degrees. Gradients keep off the axes, along which they would line up in ridges.
constexpr double major = 0.9238795325112867;
constexpr double minor = 0.3826834323650898;
constexpr std::array<double, 8> gradient_x{major, minor, -minor, -major, -major, -minor, minor, major};
constexpr std::array<double, 8> gradient_y{minor, major, major, minor, -minor, -major, -major, -minor};

/// Rises from 0 to 1 with no slope and no curvature at either end.
double fade(double t) { return t * t * t * (t * (t * 6 - 15) + 10); }

double blend(double from, double to, double t) { return from + (to - from) * t; }

/// `salt` is well mixed already, which leaves one round of mixing for each corner.
double lattice_noise(std::uint64_t salt, double x, double y) {
  if (!(std::abs(x) < 0x1p52 && std::abs(y) < 0x1p52)) return 0;
  const double left = std::floor(x);
  const double top = std::floor(y);
  const auto column = static_cast<std::uint64_t>(static_cast<std::int64_t>(left));
  const auto row = static_cast<std::uint64_t>(static_cast<std::int64_t>(top));
  const double across = x - left;
  const double down = y - top;
  const auto corner = [&](unsigned right, unsigned below) {
    const std::uint64_t place = (column + right) * detail::golden_gamma + (row + below) * 0xd1b54a32d192ed03;
    const std::size_t gradient = detail::avalanche(salt + place) >> 61;
    return gradient_x[gradient] * (across - right) + gradient_y[gradient] * (down - below);
  };
  const double t = fade(across);
  return std::numbers::sqrt2 *
         blend(blend(corner(0, 0), corner(1, 0), t), blend(corner(0, 1), corner(1, 1), t), fade(down));
}

}  // namespace

double gradient_noise(std::uint64_t seed, double x, double y) { return lattice_noise(hash_position(seed), x, y); }

double fractal_noise(std::uint64_t seed, double x, double y, const Fractal& fractal) {
  Random salts(seed);
  double sum = 0;
  double total = 0;
  double amplitude = 1;
  for (int octave = 0; octave < fractal.octaves; ++octave) {
    const std::uint64_t salt = salts.bits();
    sum += amplitude * lattice_noise(salt, x + unit_interval(salt), y + unit_interval(salt << 32));
    total += amplitude;
    amplitude *= fractal.gain;
    // The turn of a 3-4-5 triangle needs no sine, whose last bit differs between maths libraries.
    const double turned = 0.8 * x - 0.6 * y;
    y = (0.6 * x + 0.8 * y) * fractal.lacunarity;
    x = turned * fractal.lacunarity;
  }
  return total > 0 ? sum / total : 0;
}

}  // namespace wayside::sdk
