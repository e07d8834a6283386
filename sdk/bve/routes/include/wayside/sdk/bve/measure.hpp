// How large a route's models are, for the ranges of track from which they are seen.
#pragma once

#include <wayside/ihost.hpp>

namespace wayside::sdk::bve {

/// The box around each model and all that it places in turn, in BVE's space. They are loaded on the host's threads. The
/// box is empty for an empty handle, and for a model that does not load, which is reported.
std::vector<Box> measure(v1::IHost& host, std::span<const Reference> models);

}  // namespace wayside::sdk::bve
