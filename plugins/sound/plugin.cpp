#include <wayside/plugin.hpp>

#include "codec.hpp"

namespace sound {
namespace {

using wayside::Request;
using wayside::Result;

class SoundPlugin final : public wayside::v2::IPlugin {
  Result<void> probe(IHost& host, const Request& request) override {
    const wayside::Bytes bytes = *host.read(request.source, 0, 12);
    const std::string_view head = bytes.chars();
    const bool riff = head.starts_with("RIFF") || head.starts_with("RIFX") || head.starts_with("RF64");
    const bool tagged = head.starts_with("ID3") && wayside::has_extension(request.source, "flac");
    if ((riff && head.ends_with("WAVE")) || tagged || head.starts_with("fLaC") || head.starts_with("OggS")) return {};
    return wayside::declined(head.empty() ? "the file is empty"
                                          : "its first bytes are not those of a WAV, FLAC or Ogg sound");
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
