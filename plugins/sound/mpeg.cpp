#include "mpeg.hpp"

#include <mpg123.h>

namespace sound {
namespace {

using MpegHandle = std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)>;

MpegHandle open_mpeg(std::string_view bytes) {
  MpegHandle handle(mpg123_new(nullptr, nullptr), mpg123_delete);
  if (!handle) throw std::bad_alloc();
  mpg123_param(handle.get(), MPG123_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2, 0);
  mpg123_param(handle.get(), MPG123_RESYNC_LIMIT, -1, 0);
  if (mpg123_open_feed(handle.get()) != MPG123_OK ||
      mpg123_feed(handle.get(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()) != MPG123_OK) {
    throw std::bad_alloc();
  }
  return handle;
}

/// False if the sound already has other channels or another rate.
bool take_format(mpg123_handle* handle, Samples& samples) {
  long rate = 0;
  int channels = 0;
  mpg123_getformat(handle, &rate, &channels, nullptr);
  if (samples.channels != 0) return std::cmp_equal(channels, samples.channels) && std::cmp_equal(rate, samples.rate);
  samples.channels = static_cast<std::uint32_t>(channels);
  samples.rate = static_cast<std::uint32_t>(rate);
  return true;
}

}  // namespace

bool starts_with_mpeg_frame(std::string_view bytes) {
  if (bytes.size() < 2 || bytes[0] != '\xFF') return false;
  const unsigned sync_and_layer = static_cast<std::uint8_t>(bytes[1]) & 0xE6U;
  return sync_and_layer == 0xE2 || sync_and_layer == 0xE4;
}

Samples decode_mpeg(wayside::v1::IHost& host, const Part& part) {
  const MpegHandle handle = open_mpeg(part.bytes);
  Samples samples;
  std::uint64_t stated = 0;  // Only an encoder's note in the first frame gives the length.
  std::size_t end = 0;       // Of the last frame.
  while (true) {
    unsigned char* audio = nullptr;
    std::size_t size = 0;
    const int status = mpg123_decode_frame(handle.get(), nullptr, &audio, &size);
    if (status == MPG123_NEW_FORMAT) {
      if (!take_format(handle.get(), samples)) {
        samples.report_loss(host, "the sound changes its channels or its rate", part.offset + end);
        return samples;
      }
      stated = static_cast<std::uint64_t>(std::max<off_t>(mpg123_length(handle.get()), 0));
      continue;
    }
    if (status != MPG123_OK) break;
    samples.append(host, {reinterpret_cast<const float*>(audio), size / sizeof(float)});
    const auto start = static_cast<std::size_t>(mpg123_framepos(handle.get()));
    const std::string_view gap = end == 0 || start <= end ? "" : part.bytes.substr(end, start - end);
    if (!gap.empty() && !gap.starts_with("TAG") && !gap.starts_with("ID3") && !gap.starts_with("APETAGEX")) {
      host.warn(std::to_string(gap.size()) + " bytes are no MP3 frames, and are skipped; the sound may be damaged",
                wayside::Location::at_byte(part.offset + end));
    }
    mpg123_frameinfo frame{};
    mpg123_info(handle.get(), &frame);
    end = std::min(start + static_cast<std::size_t>(frame.framesize), part.bytes.size());
  }
  const bool cut = stated != 0 ? samples.frames() < stated : starts_with_mpeg_frame(part.bytes.substr(end));
  if (cut) samples.report_loss(host, "the sound is cut off", part.offset + part.bytes.size());
  return samples;
}

}  // namespace sound
