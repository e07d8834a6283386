// Seeded gradient noise on the plane, after Perlin. It uses only arithmetic that IEEE 754 rounds exactly, so it gives
// the same bytes everywhere. Any thread may call it.
#pragma once

#include <cstdint>

namespace wayside::sdk {

/// Smooth noise from -1 to 1, with features about one unit wide. It is 0 where both coordinates are whole numbers, and
/// where either is not finite or is beyond 2^52.
double gradient_noise(std::uint64_t seed, double x, double y);

/// The settings of fractal_noise.
struct Fractal {
  int octaves = 5;        ///< How many layers are summed. At least 1.
  double lacunarity = 2;  ///< Each layer's frequency over that of the one before. Above 0.
  double gain = 0.5;      ///< Each layer's amplitude over that of the one before. At least 0.
};

/// Layers of gradient noise, each turned and shifted so that no lattice shows. From -1 to 1, and mostly within half
/// of that. The largest features are about one unit wide.
double fractal_noise(std::uint64_t seed, double x, double y, const Fractal& fractal = {});

}  // namespace wayside::sdk
