// assimp believes most counts and indices, skips what it does not understand, and recurses as deep as a file asks. So
// it is given a copy of each file that has been checked and cut down to what Wayside uses.
//
// A fault in vertices, faces or structure throws wayside::Failure with its place. One in looks is reported and mended.
#pragma once

#include <wayside/ihost.hpp>

namespace models {

struct Screened {
  std::string file;
  std::string materials;                   ///< What an OBJ knows as `material_library`.
  std::optional<std::uint64_t> triangles;  ///< How many the meshes should have, where assimp drops some unsaid.
};

inline constexpr std::string_view material_library = "screened.mtl";

Screened screen_3ds(wayside::v1::IHost& host, const wayside::Request& request);
Screened screen_b3d(wayside::v1::IHost& host, const wayside::Request& request);
Screened screen_fbx(wayside::v1::IHost& host, const wayside::Request& request);
Screened screen_glb(wayside::v1::IHost& host, const wayside::Request& request);
Screened screen_gltf(wayside::v1::IHost& host, const wayside::Request& request);
Screened screen_ms3d(wayside::v1::IHost& host, const wayside::Request& request);
Screened screen_obj(wayside::v1::IHost& host, const wayside::Request& request);
Screened screen_stl(wayside::v1::IHost& host, const wayside::Request& request);
Screened screen_x(wayside::v1::IHost& host, const wayside::Request& request);

}  // namespace models
