#include <cmath>

#include "codec.hpp"
#include "mpeg.hpp"
#include "ogg.hpp"
#include "stream.hpp"
#include "wave.hpp"

namespace sound {
namespace {

using wayside::Location;

/// That of an ID3 tag at the start, or 0. Its length has seven bits in each of four bytes, and leaves out the header
/// and any footer.
std::size_t tag_size(std::string_view file) {
  constexpr std::size_t header_bytes = 10;
  if (!file.starts_with("ID3")) return 0;
  if (file.size() < header_bytes) return header_bytes;
  std::size_t size = 0;
  for (const char byte : file.substr(6, 4)) size = size << 7U | (static_cast<std::uint8_t>(byte) & 0x7FU);
  return size + header_bytes * ((file[5] & 0x10) != 0 ? 2 : 1);
}

/// The streams of a file, and which library reads them.
class Contents {
 public:
  Contents(wayside::v1::IHost& host, std::string_view file) : is_tagged(tag_size(file) > 0) {
    const std::size_t start = std::min(tag_size(file), file.size());
    const std::string_view body = file.substr(start);
    const Wave wave(body);
    if (const auto stream = wave.mpeg_stream()) {
      parts = {{stream->bytes, start + stream->offset}};
      is_mpeg = true;
    } else if (body.starts_with("OggS")) {
      parts = chained_streams(body);
    } else {
      mended_ = wave.mended(host);
      parts = {{mended_ ? std::string_view(*mended_) : body, start}};
      // On bytes that it does not recognise, libsndfile looks for files named "._" and the like in the working folder.
      is_mpeg = !is_riff_wave(body) && !body.starts_with("fLaC");
    }
  }
  Contents(const Contents&) = delete;
  Contents& operator=(const Contents&) = delete;
  ~Contents() = default;

  std::vector<Part> parts;
  bool is_tagged;
  bool is_mpeg = false;

 private:
  std::optional<std::string> mended_;
};

class Decoder final : public Stream {
 public:
  explicit Decoder(const Part& part) : start_(part.offset), bytes_(part.bytes), file_(open(SFM_READ, info_)) {
    if (!file_) {
      throw wayside::Failure(
          wayside::failed("the sound is damaged or cut off: " + why_not_open(), Location::at_byte(reached_)));
    }
  }

  [[nodiscard]] std::uint32_t channels() const { return static_cast<std::uint32_t>(info_.channels); }
  [[nodiscard]] std::uint32_t rate() const { return static_cast<std::uint32_t>(info_.samplerate); }
  /// A file that was written as a stream may not say.
  [[nodiscard]] std::optional<std::uint64_t> stated_frames() const {
    if (info_.frames < 0 || info_.frames == SF_COUNT_MAX) return std::nullopt;
    return static_cast<std::uint64_t>(info_.frames);
  }

  [[nodiscard]] std::uint32_t source_bits() const {
    switch (info_.format & SF_FORMAT_SUBMASK) {
      case SF_FORMAT_PCM_S8:
      case SF_FORMAT_PCM_U8:
        return 8;
      case SF_FORMAT_PCM_16:
        return 16;
      case SF_FORMAT_PCM_24:
        return 24;
      case SF_FORMAT_PCM_32:
        return 32;
      default:
        return 0;
    }
  }

  Samples read_samples(wayside::v1::IHost& host) {
    const std::uint64_t stated = stated_frames().value_or(0);
    host.check_limit(wayside::Limit::samples, std::min(stated, UINT64_MAX / channels()) * channels(), "samples")
        .value();
    Samples samples{channels(), rate(), source_bits()};
    std::vector<float> block(std::size_t{4096} * channels());
    for (bool more = true; more;) {
      const auto count = sf_read_float(file_.get(), block.data(), static_cast<sf_count_t>(block.size()));
      more = count > 0 && sf_error(file_.get()) == SF_ERR_NO_ERROR;
      const std::size_t size = static_cast<std::size_t>(std::max<sf_count_t>(count, 0)) / channels() * channels();
      samples.append(host, {block.data(), size});
    }
    report_loss(host, samples);
    if (bytes_.starts_with("OggS")) order_channels(bytes_, samples);
    return samples;
  }

 private:
  [[nodiscard]] std::size_t size() const override { return bytes_.size(); }

  std::size_t read(std::size_t offset, std::span<char> into) override {
    if (offset >= bytes_.size()) return 0;
    const std::size_t count = bytes_.copy(into.data(), into.size(), offset);
    reached_ = start_ + offset + count;
    return count;
  }

  /// The library shortens a WAV to what the file holds, and tells only its log. Lengths of 2 GiB and more stand for
  /// "unknown" in files that were written to a pipe.
  [[nodiscard]] bool lacks_end() const {
    if ((info_.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG) return !stated_frames();
    std::array<char, 4096> text{};
    sf_command(file_.get(), SFC_GET_LOG_INFO, text.data(), text.size() - 1);
    if (info_.frames == 0) return std::strstr(text.data(), " (should be") != nullptr;
    constexpr const char* label = "\ndata : ";
    const char* line = std::strstr(text.data(), label);
    if (line == nullptr) return false;
    char* rest = nullptr;
    const auto stated = std::strtoull(line + std::strlen(label), &rest, 10);
    return stated < 0x7FFF0000 && std::string_view(rest).starts_with(" (should be");
  }

  void report_loss(wayside::v1::IHost& host, const Samples& samples) const {
    const bool damaged = sf_error(file_.get()) != SF_ERR_NO_ERROR;
    if (!damaged && samples.frames() >= stated_frames().value_or(0) && !lacks_end()) return;
    samples.report_loss(host, damaged ? "the sound is damaged or cut off" : "the sound is cut off", reached_);
  }

  std::size_t start_;
  std::string_view bytes_;
  std::size_t reached_ = 0;
  SF_INFO info_{};
  File file_;
};

void silence_non_numbers(wayside::v1::IHost& host, std::vector<float>& samples) {
  const auto is_bad = [](float sample) { return !std::isfinite(sample); };
  const auto count = std::count_if(samples.begin(), samples.end(), is_bad);
  if (count == 0) return;
  std::replace_if(samples.begin(), samples.end(), is_bad, 0.0F);
  host.warn(std::to_string(count) + " samples are not finite numbers; they are made silent");
}

/// Adds a later stream of a chain. False, with an error, if it cannot be.
bool append_stream(wayside::v1::IHost& host, const Part& part, Samples& samples) try {
  const Samples more = Decoder(part).read_samples(host);
  if (more.channels != samples.channels || more.rate != samples.rate) {
    samples.report_loss(host, "the next stream has other channels or another rate", part.offset);
    return false;
  }
  samples.append(host, more.values);
  return true;
} catch (const wayside::Failure& failure) {
  if (failure.error().status != wayside::Status::failed) throw;
  samples.report_loss(host, "the next stream is damaged or cut off", part.offset);
  return false;
}

Samples read_all(wayside::v1::IHost& host, const Contents& contents) {
  const Part& first = contents.parts.front();
  Samples samples = contents.is_mpeg ? decode_mpeg(host, first) : Decoder(first).read_samples(host);
  if (samples.channels == 0) {
    const std::string cause =
        contents.is_tagged ? "no FLAC sound follows the ID3 tag, and no MP3" : "it holds no MP3 frames";
    throw wayside::Failure(
        wayside::failed(cause + "; the file is damaged or cut off", Location::at_byte(first.offset)));
  }
  for (const Part& part : std::span(contents.parts).subspan(1)) {
    if (!append_stream(host, part, samples)) break;
  }
  return samples;
}

}  // namespace

bool is_riff_wave(std::string_view head) {
  const bool riff = head.starts_with("RIFF") || head.starts_with("RIFX") || head.starts_with("RF64");
  return riff && head.substr(0, 12).ends_with("WAVE");
}

wayside::Parameters describe(wayside::v1::IHost& host, const wayside::Bytes& file) {
  const Contents contents(host, file.chars());
  if (!contents.is_mpeg && contents.parts.size() == 1) {
    const Decoder decoder(contents.parts.front());
    if (const auto frames = decoder.stated_frames()) {
      return {{"channels", decoder.channels()}, {"frames", *frames}, {"rate", decoder.rate()}};
    }
  }
  const Samples samples = read_all(host, contents);
  return {{"channels", samples.channels}, {"frames", samples.frames()}, {"rate", samples.rate}};
}

wayside::Sound decode(wayside::v1::IHost& host, const wayside::Bytes& file) {
  Samples samples = read_all(host, Contents(host, file.chars()));
  silence_non_numbers(host, samples.values);
  return *wayside::make_sound(host, {samples.channels, samples.rate, samples.source_bits, samples.values});
}

}  // namespace sound
