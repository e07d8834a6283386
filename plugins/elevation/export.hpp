// Writing a heightfield, with its place.
#pragma once

#include <wayside/sdk/gis.hpp>

namespace wayside::elevation {

/// With a .prj beside it. `path` is the output's.
Result<Bytes> write_ascii_grid(v1::IHost& host, const Heightfield& ground, std::string_view path);

// These two come from GDAL, or else from without_gdal/.

Result<Bytes> write_geotiff(v1::IHost& host, const Heightfield& ground, std::string_view path);
/// Well-known text, in the dialect that programs expect in a .prj file.
std::string as_projection_file(const std::string& system);

}  // namespace wayside::elevation
