// Sounds in and out by libsndfile and libmpg123. Each function throws wayside::Failure with the cause.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/sound.hpp>

namespace sound {

/// By its first 12 bytes.
bool is_riff_wave(std::string_view head);

/// `channels`, `rate` and `frames`, with no decoding unless the file does not state its length.
wayside::Parameters describe(wayside::v1::IHost& host, const wayside::Bytes& file);

/// A file that is cut off or damaged part-way gives what there is, and an error.
wayside::Sound decode(wayside::v1::IHost& host, const wayside::Bytes& file);

/// Whole-number samples of the source's own width, or floats where it had none.
wayside::Bytes encode_wav(wayside::v1::IHost& host, const wayside::Sound& sound);

}  // namespace sound
