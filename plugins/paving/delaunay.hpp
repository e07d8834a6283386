// Triangulating an outline without slivers.
#pragma once

#include <wayside/mesh.hpp>

namespace wayside::paving {

/// The constrained Delaunay triangles of an outline in plan that turns right in all, facing up. Empty if it turns the
/// other way, or touches or crosses itself. The `inner` points, numbered after the outline's, are corners too if
/// they lie inside.
std::vector<Triangle> triangulate_evenly(const std::vector<Vec2d>& outline, std::span<const Vec2d> inner);

}  // namespace wayside::paving
