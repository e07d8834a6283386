#include "../export.hpp"

namespace wayside::elevation {

Result<Bytes> write_geotiff(v1::IHost& /*host*/, const Heightfield& /*ground*/, std::string_view /*path*/) {
  return failed("this build of Wayside has no GDAL, so it writes no GeoTIFF; export to .asc, .r16 or .png");
}

// Here a system comes from a .prj file in the first place.
std::string as_projection_file(const std::string& system) { return system; }

}  // namespace wayside::elevation
