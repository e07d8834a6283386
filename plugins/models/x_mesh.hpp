// One Mesh block of a .x file.
#pragma once

#include "x_materials.hpp"

namespace models {

/// In the file's space, with the file's vertices first and in their order, since routes stretch an object by moving
/// certain ones. Empty for a mesh with no faces. Throws wayside::Failure.
wayside::MeshData read_x_mesh(IHost& host, const XBlock& block, const ModelBuilder& builder, XMaterials& materials);

}  // namespace models
