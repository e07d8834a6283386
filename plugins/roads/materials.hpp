// The materials of roads, and placing a mesh that uses some.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/object.hpp>
#include <wayside/texture.hpp>

namespace wayside::roads {

/// Sealed materials named "road" and "verge". If `surface` is empty, the road gets asphalt with markings.
std::vector<Content> road_materials(v1::IHost& host, const Texture& surface);

Placement place_mesh(v1::IHost& host, const MeshData& mesh, std::span<const Content> materials, Vec3d origin);

}  // namespace wayside::roads
