#include <cmath>

#include "codec.hpp"
#include "stream.hpp"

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

/// On bytes that it does not recognise, the library looks for files named "._" and the like in the working folder.
std::string_view past_tag(std::string_view file) {
  const std::size_t size = tag_size(file);
  if (size == 0) return file;
  if (size < file.size() && file.substr(size).starts_with("fLaC")) return file.substr(size);
  throw wayside::Failure(wayside::failed("no FLAC sound follows the ID3 tag; the file is cut off, or is an MP3",
                                         Location::at_byte(std::min(size, file.size()))));
}

class Decoder final : public Stream {
 public:
  explicit Decoder(const wayside::Bytes& file)
      : start_(tag_size(file.chars())), bytes_(past_tag(file.chars())), file_(open(SFM_READ, info_)) {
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

  /// Memory grows with what is really there, whatever the header claims.
  std::vector<float> read_samples(wayside::v1::IHost& host) {
    const std::uint64_t stated = stated_frames().value_or(0);
    host.check_limit(wayside::Limit::samples, std::min(stated, UINT64_MAX / channels()) * channels(), "samples")
        .value();
    std::vector<float> samples;
    std::vector<float> block(std::size_t{4096} * channels());
    for (bool more = true; more;) {
      host.check_cancelled().value();
      const auto count = sf_read_float(file_.get(), block.data(), static_cast<sf_count_t>(block.size()));
      more = count > 0 && sf_error(file_.get()) == SF_ERR_NO_ERROR;
      const std::size_t size = static_cast<std::size_t>(std::max<sf_count_t>(count, 0)) / channels() * channels();
      host.check_limit(wayside::Limit::samples, samples.size() + size, "samples").value();
      samples.insert(samples.end(), block.data(), block.data() + size);
    }
    report_loss(host, samples.size() / channels());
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

  void report_loss(wayside::v1::IHost& host, std::uint64_t frames) const {
    const bool damaged = sf_error(file_.get()) != SF_ERR_NO_ERROR;
    if (!damaged && frames >= stated_frames().value_or(0) && !lacks_end()) return;
    const std::string cause = damaged ? "the sound is damaged or cut off" : "the sound is cut off";
    if (frames == 0) {
      throw wayside::Failure(wayside::failed(cause + " before its first frame", Location::at_byte(reached_)));
    }
    host.error(cause + "; only " + std::to_string(frames) + " frames are kept", Location::at_byte(reached_));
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

}  // namespace

wayside::Parameters describe(wayside::v1::IHost& host, const wayside::Bytes& file) {
  Decoder decoder(file);
  const auto stated = decoder.stated_frames();
  const std::uint64_t frames = stated ? *stated : decoder.read_samples(host).size() / decoder.channels();
  return {{"channels", decoder.channels()}, {"frames", frames}, {"rate", decoder.rate()}};
}

wayside::Sound decode(wayside::v1::IHost& host, const wayside::Bytes& file) {
  Decoder decoder(file);
  std::vector<float> samples = decoder.read_samples(host);
  silence_non_numbers(host, samples);
  return *wayside::make_sound(host, {decoder.channels(), decoder.rate(), decoder.source_bits(), samples});
}

}  // namespace sound
