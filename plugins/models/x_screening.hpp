// assimp believes every count and index in a .x file, and refuses punctuation that simulators accept. So it is given
// a copy in which both are right.
#pragma once

#include "x_blocks.hpp"

namespace models {

/// The frames and meshes of `file` as the text of a .x file. A fault in a mesh's vertices or faces throws
/// wayside::Failure; one in its normals, colours, coordinates or materials is reported and mended.
std::string screen_x(wayside::v1::IHost& host, const XBlock& file);

}  // namespace models
