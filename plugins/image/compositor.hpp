// GIF and APNG frames are patches on the picture so far. This makes whole frames of them.
#pragma once

#include "source.hpp"

namespace image {

/// What becomes of a patch once its frame has been shown.
enum class Disposal { keep, clear, restore };

struct Patch {
  std::uint32_t left = 0;
  std::uint32_t top = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Disposal disposal = Disposal::keep;
  float seconds = 0;
};

/// Files that ask for next to no delay were made to look right in browsers, which show such frames for 0.1 s.
inline float shown_for(float seconds) { return seconds < 0.0105F ? 0.1F : seconds; }

template <class Channel>
class Compositor {
 public:
  using Pixel = wayside::Pixel<Channel>;

  Compositor(const Source& source, const Facts& facts)
      : facts_(facts), texture_(source.host(), facts.width, facts.height, facts.frames) {}

  /// Starts the next frame as what the last one left behind.
  void begin(const Patch& patch) {
    const auto frame = texture_.pixels(durations_.size());
    if (durations_.empty()) {
      std::fill(frame.begin(), frame.end(), Pixel{});
    } else {
      std::copy(frame_.begin(), frame_.end(), frame.begin());
    }
    frame_ = frame;
    dispose();
    patch_ = patch;
    durations_.push_back(shown_for(patch.seconds));
    covered_.clear();
    for (std::size_t y = 0; y < patch.height && patch.disposal == Disposal::restore; ++y) {
      const auto part = row(y);
      covered_.insert(covered_.end(), part.begin(), part.end());
    }
  }

  /// The frame under row `y` of the patch: as much of it as lies inside the picture.
  [[nodiscard]] std::span<Pixel> row(std::size_t y) const {
    if (patch_.top + y >= facts_.height || patch_.left >= facts_.width) return {};
    return frame_.subspan((patch_.top + y) * facts_.width + patch_.left,
                          std::min(patch_.width, facts_.width - patch_.left));
  }

  /// After the last frame.
  Texture seal(std::uint32_t plays, std::span<const Pixel8> palette) {
    if (durations_.size() > 1) texture_.animate(durations_, plays);
    if (!palette.empty()) texture_.palette(palette);
    return *texture_.seal();
  }

 private:
  void dispose() {
    for (std::size_t y = 0; y < patch_.height && patch_.disposal != Disposal::keep; ++y) {
      const auto part = row(y);
      if (patch_.disposal == Disposal::clear) {
        std::fill(part.begin(), part.end(), Pixel{});
      } else {
        std::copy_n(covered_.data() + y * part.size(), part.size(), part.begin());
      }
    }
  }

  Facts facts_;
  wayside::TextureBuilder<Channel> texture_;
  std::span<Pixel> frame_;
  Patch patch_;
  std::vector<Pixel> covered_;
  std::vector<float> durations_;
};

}  // namespace image
