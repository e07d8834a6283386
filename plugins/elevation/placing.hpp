// The last step of loading, with or without GDAL.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/sdk/georeference.hpp>

namespace wayside::elevation {

/// Gives the ground its georeference. A file in Wayside's own coordinates has no need of one, and goes back to where it
/// lay, unless `crop` or `cell_size` has changed its grid.
Result<Heightfield> placed(v1::IHost& host, const Heightfield& ground, const sdk::Georeference& place,
                           const Parameters& parameters);

}  // namespace wayside::elevation
