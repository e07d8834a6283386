// Saying where the file's plane lies on the Earth.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/sdk/georeference.hpp>

namespace wayside::opendrive {

/// A PROJ string whose easting and northing are the world's x and -z, so that the roads need not move. It is empty if
/// the degrees are unknown. There is a warning if it is over a metre out anywhere in `extent`.
std::string projection_of(v1::IHost& host, const sdk::Georeference& place, const Box& extent);

}  // namespace wayside::opendrive
