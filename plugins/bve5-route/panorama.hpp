// A map's background is a model that follows the camera, and a railway's is a picture on a cylinder.
#pragma once

#include <wayside/ihost.hpp>

namespace bve5 {

inline constexpr int panorama_width = 4096;
inline constexpr int panorama_height = 1024;

/// Paints a model, unlit, as it is seen from its origin. The picture is for a Background with one repeat and square
/// pixels, and is clear where the model has nothing.
wayside::Result<wayside::Content> paint_panorama(wayside::v1::IHost& host, const std::string& model);

}  // namespace bve5
