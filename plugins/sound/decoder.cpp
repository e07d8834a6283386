#include <cmath>

#include "codec.hpp"
#include "stream.hpp"

namespace sound {
namespace {

using wayside::Location;

class Decoder final : public Stream {
 public:
  explicit Decoder(const wayside::Bytes& file) : bytes_(file.chars()), file_(open(SFM_READ, info_)) {
    if (!file_) {
      throw wayside::Failure(wayside::failed(std::string("the sound is damaged or cut off: ") + sf_strerror(nullptr),
                                             Location::at_byte(reached_)));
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
    reached_ = offset + count;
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
    if (frames == 0)
      throw wayside::Failure(wayside::failed(cause + " before its first frame", Location::at_byte(reached_)));
    host.error(cause + "; only " + std::to_string(frames) + " frames are kept", Location::at_byte(reached_));
  }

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
