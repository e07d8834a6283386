// Shapes that the caller puts into the noise, where a scene needs them.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/ihost.hpp>

namespace wayside::terrain {

/// Each reads its own parameter, and changes `heights`, which lie on `grid`. They throw Failure.
void raise_hills(v1::IHost& host, const Parameters& given, const HeightGrid& grid, std::span<float> heights);
void level_flats(v1::IHost& host, const Parameters& given, const HeightGrid& grid, std::span<float> heights);

}  // namespace wayside::terrain
