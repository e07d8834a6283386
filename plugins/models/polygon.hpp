// Cutting a polygon into triangles within its outline, which tinyobjloader does not keep to for a concave one.
// sdk::triangulate refuses an outline that touches itself, which is how an OBJ face has a hole.
#pragma once

#include <wayside/mesh.hpp>

namespace models {

/// For three corners or more. It takes time by the square of their number. One that crosses itself ends as a fan.
std::vector<wayside::Triangle> triangulate(std::span<const wayside::Vec3f> corners);

}  // namespace models
