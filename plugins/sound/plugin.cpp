#include <wayside/plugin.hpp>

#include "codec.hpp"
#include "mpeg.hpp"

namespace sound {
namespace {

using wayside::Request;
using wayside::Result;

class SoundPlugin final : public wayside::v2::IPlugin {
  Result<void> probe(IHost& host, const Request& request) override {
    const wayside::Bytes bytes = *host.read(request.source, 0, 12);
    const std::string_view head = bytes.chars();
    if (is_riff_wave(head) || head.starts_with("fLaC") || head.starts_with("OggS")) return {};
    // An MP3 has no signature, and anything may come before its first frame.
    const bool named_mp3 = !head.empty() && wayside::has_extension(request.source, "mp3");
    if (named_mp3 || head.starts_with("ID3") || starts_with_mpeg_frame(head)) return {};
    return wayside::declined(head.empty() ? "the file is empty"
                                          : "its first bytes are not those of a WAV, FLAC, Ogg or MP3 sound");
  }

  Result<wayside::Parameters> describe(IHost& host, const Request& request) override {
    return sound::describe(host, *host.read(request.source));
  }

  Result<wayside::Content> load(IHost& host, const Request& request) override {
    return decode(host, *host.read(request.source));
  }

  Result<wayside::Bytes> encode(IHost& host, const Request& request) override {
    return encode_wav(host, wayside::Sound(request.input));
  }
};

}  // namespace
}  // namespace sound

WAYSIDE_PLUGIN(sound::SoundPlugin)
