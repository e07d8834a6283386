// Reading a file whose format is known: with the one GDAL driver for it, or else by the code in without_gdal/.
#pragma once

#include <wayside/heightfield.hpp>

#include "formats.hpp"

namespace wayside::elevation {

/// What GDAL has to say becomes diagnostics, or the reason for the failure.
Result<Heightfield> read_dataset(v1::IHost& host, const Request& request, Format format);

}  // namespace wayside::elevation
