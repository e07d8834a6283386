// MP3, and MPEG's other layers, by libmpg123. libsndfile calls that too, but stops at the length that it estimates from
// the first frame, and lets it write to the standard error stream.
#pragma once

#include "samples.hpp"

namespace sound {

/// Whether the bytes start with the header of a frame of layer 2 or 3. Layer 1's is also UTF-16's byte order mark.
bool starts_with_mpeg_frame(std::string_view bytes);

/// No channels if there is no frame.
Samples decode_mpeg(wayside::v1::IHost& host, const Part& part);

}  // namespace sound
