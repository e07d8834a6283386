// What libsndfile leaves undone for Ogg: it reads only the first stream of a chain, in the order of its own channels.
#pragma once

#include "samples.hpp"

namespace sound {

/// The streams that follow one another in a file. There is at least one.
std::vector<Part> chained_streams(std::string_view file);

/// Puts the channels of `stream`, decoded, in the order that WAV and FLAC have.
void order_channels(std::string_view stream, Samples& samples);

}  // namespace sound
