// A model's file in the form that assimp takes.
#pragma once

#include <wayside/ihost.hpp>

namespace assimp_models {

/// In lower case. Each picks one of assimp's readers.
inline constexpr std::array<std::string_view, 7> extensions{"3ds", "b3d", "dae", "fbx", "ms3d", "ply", "stl"};

/// Text becomes UTF-8, forms that assimp would misread are mended, and a file whose missing end it would not notice is
/// refused. This makes no file safe to read. Throws wayside::Failure.
std::string read_file(wayside::v1::IHost& host, const wayside::Request& request, std::string_view extension);

}  // namespace assimp_models
