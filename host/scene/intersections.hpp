// Whether and where rays and boxes meet boxes and triangles.
#pragma once

#include <wayside/scene.hpp>

namespace wayside::scene {

using Corners = std::array<Vec3d, 3>;

struct Crossing {
  double along = 0;  ///< In lengths of the ray's direction.
  Vec3d normal{};    ///< Not of length 1, and to either side. Zero for a ray that starts inside a box.
};

/// Where the ray enters the box, within its length. The box may be endless.
std::optional<Crossing> crossing(const Ray& ray, const Box& box);
/// From either side.
std::optional<Crossing> crossing(const Ray& ray, const Corners& triangle);

/// Touching counts.
bool overlap(const Box& a, const Box& b);
bool overlap(const Box& box, const Corners& triangle);

}  // namespace wayside::scene
