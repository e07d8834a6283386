// Making a texture ready to upload.
#pragma once

#include <wayside/stream.hpp>

namespace wayside::streaming {

/// The same reference, asking its loader to keep any DXT data beside the pixels.
Reference asking_for_dxt(Store& store, const Reference& reference);

/// With `ignore_alpha`, every texel is made solid.
StreamTexture make_mipmaps(const Texture& texture, const StreamSettings& settings, bool ignore_alpha);

/// What stands in for a texture that failed.
StreamTexture plain_texture();

}  // namespace wayside::streaming
