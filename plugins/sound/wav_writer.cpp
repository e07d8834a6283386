#include <cmath>

#include "codec.hpp"
#include "stream.hpp"

namespace sound {
namespace {

class Output final : public Stream {
 public:
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

 private:
  [[nodiscard]] std::size_t size() const override { return bytes_.size(); }

  std::size_t write(std::size_t offset, std::span<const char> from) override {
    bytes_.resize(std::max(bytes_.size(), offset + from.size()));
    std::copy(from.begin(), from.end(), bytes_.data() + offset);
    return from.size();
  }

  std::string bytes_;
};

[[noreturn]] void fail(const std::string& cause) {
  throw wayside::Failure(wayside::failed("the WAV file cannot be made: " + cause));
}

/// The library reads by dividing by 2^(bits - 1) but writes by multiplying by one less, so the scaling is done here.
sf_count_t write_whole_numbers(SNDFILE* file, std::span<const float> samples, int bits) {
  const double full_scale = std::ldexp(1.0, bits - 1);
  std::vector<int> numbers;
  numbers.reserve(samples.size());
  for (const float sample : samples) {
    const double level = std::clamp(std::round(sample * full_scale), -full_scale, full_scale - 1);
    numbers.push_back(static_cast<int>(std::ldexp(level, 32 - bits)));
  }
  return sf_write_int(file, numbers.data(), std::ssize(numbers));
}

}  // namespace

wayside::Bytes encode_wav(wayside::v1::IHost& host, const wayside::Sound& sound) {
  constexpr std::array<int, 5> formats{SF_FORMAT_FLOAT, SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24,
                                       SF_FORMAT_PCM_32};
  const std::size_t width = sound.source_bits() > 32 ? 0 : (sound.source_bits() + 7) / 8;
  const std::uint64_t size = sound.samples().size() * (width == 0 ? sizeof(float) : width);
  host.check_limit(wayside::Limit::file_bytes, size, "bytes of samples").value();
  if (size > UINT32_MAX - 1024) fail("it cannot hold more than 4 GiB");

  Output output;
  SF_INFO info{.samplerate = static_cast<int>(sound.rate()),
               .channels = static_cast<int>(sound.channels()),
               .format = SF_FORMAT_WAV | formats[width]};
  File file = output.open(SFM_WRITE, info);
  if (!file) fail(output.why_not_open());
  // That chunk holds the time of writing.
  sf_command(file.get(), SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);

  for (auto rest = sound.samples(); !rest.empty();) {
    host.check_cancelled().value();
    const auto block = rest.first(std::min(rest.size(), std::size_t{4096} * sound.channels()));
    const sf_count_t written = width == 0 ? sf_write_float(file.get(), block.data(), std::ssize(block))
                                          : write_whole_numbers(file.get(), block, static_cast<int>(width * 8));
    output.rethrow();
    if (written != std::ssize(block)) fail(sf_strerror(file.get()));
    rest = rest.subspan(block.size());
  }
  const int closed = sf_close(file.release());
  output.rethrow();
  if (closed != 0) fail(sf_error_number(closed));
  return *wayside::make_bytes(host, output.bytes());
}

}  // namespace sound
