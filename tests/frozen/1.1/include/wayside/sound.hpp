// A sound: decoded samples.
#pragma once

#include <wayside/builder.hpp>

namespace wayside {

/// The decoded samples of a sound.
class Sound : public View {
 public:
  static constexpr std::string_view type_name = "sound";
  using View::View;

  [[nodiscard]] std::uint32_t channels() const { return value<std::uint32_t>("channels"); }
  /// Frames in each second.
  [[nodiscard]] std::uint32_t rate() const { return value<std::uint32_t>("rate"); }
  /// The bits of each sample in the file that it came from. 0 if the samples there were floats or compressed.
  [[nodiscard]] std::uint32_t source_bits() const { return value<std::uint32_t>("source_bits"); }
  /// Interleaved by channel. Full scale is -1 to 1.
  [[nodiscard]] std::span<const float> samples() const { return array<float>("samples"); }
  [[nodiscard]] std::size_t frame_count() const { return channels() == 0 ? 0 : samples().size() / channels(); }
};

/// What make_sound copies into a Sound.
struct SoundData {
  std::uint32_t channels = 1;
  std::uint32_t rate = 0;
  std::uint32_t source_bits = 0;
  std::span<const float> samples{};
};

inline Result<Sound> make_sound(Store& store, const SoundData& data) {
  return Builder(store, Sound::type_name)
      .value("channels", data.channels)
      .value("rate", data.rate)
      .value("source_bits", data.source_bits)
      .copy("samples", data.samples)
      .seal<Sound>();
}

}  // namespace wayside
