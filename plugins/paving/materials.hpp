// The materials of roads, and placing a mesh that uses some.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/object.hpp>
#include <wayside/texture.hpp>

namespace wayside::paving {

/// The materials of road_materials, in their order. All from `concrete` on are for structures.
enum class Finish : std::uint32_t { road, verge, concrete, lining, lamp };
constexpr std::size_t finishes = 5;

/// Sealed materials, each named as its Finish is. If `surface` is empty, the road gets asphalt with markings.
std::vector<Content> road_materials(v1::IHost& host, const Texture& surface);

Placement place_mesh(v1::IHost& host, const Mesh& mesh, std::span<const Content> materials, Vec3d origin);

}  // namespace wayside::paving
