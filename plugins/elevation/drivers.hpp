// GDAL's driver for each format.
#pragma once

#include "formats.hpp"

namespace wayside::elevation {

struct Driver {
  const char* name;       ///< GDAL's.
  const char* format;     ///< For a message, such as "a GeoTIFF".
  const char* extension;  ///< One under which the driver takes a file.
  void (*enroll)();
};

/// Registered with GDAL.
const Driver& driver_for(Format format);

}  // namespace wayside::elevation
