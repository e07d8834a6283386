// The two sources of heights. Each has a file of its own.
#pragma once

#include "legend.hpp"

namespace wayside::heightmap {

/// Whether the name is that of a file of bare samples.
bool is_raw(std::string_view path);
Result<Heightfield> load_raw(v1::IHost& host, const Request& request);

/// The request for the same source as a texture.
Request as_texture(const Request& request);
Result<Heightfield> load_image(v1::IHost& host, const Request& request);

}  // namespace wayside::heightmap
