// Reading a staged file with the one GDAL driver for its format.
#pragma once

#include <wayside/heightfield.hpp>

#include "staging.hpp"

namespace wayside::elevation {

/// What GDAL has to say becomes diagnostics, or the reason for the failure.
Result<Heightfield> read_dataset(v1::IHost& host, const Staging& staging, Format format, const Parameters& parameters);

}  // namespace wayside::elevation
