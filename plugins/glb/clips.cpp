#include "clips.hpp"

#include <map>

namespace glb {
namespace {

/// The animation that loops share, each a whole number of times.
class SharedLoop {
 public:
  /// It lasts the multiple of the longest loop that the most fit into.
  explicit SharedLoop(std::span<const TrackUse> uses)
      : most_keys_(std::min(4096.0, most_keys_in_all / static_cast<double>(uses.size() + 1))) {
    double longest = 0;
    for (const TrackUse& use : uses) {
      const Curve& curve = use.track->curve;
      if (curve.loops && curve.duration() <= most_seconds) longest = std::max(longest, curve.duration());
    }
    std::ptrdiff_t most = 0;
    for (int repeats = 1; repeats <= 64 && repeats * longest <= most_seconds; ++repeats) {
      const double length = repeats * longest;
      const auto count = std::ranges::count_if(uses, [&](const TrackUse& use) { return fits(*use.track, length); });
      if (count > most) duration_ = length;
      most = std::max(most, count);
    }
  }

  [[nodiscard]] double duration() const { return duration_; }
  [[nodiscard]] bool takes(const Track& track) const { return fits(track, duration_); }

 private:
  static constexpr double most_seconds = 600;
  static constexpr double most_keys_in_all = 1e6;
  static constexpr double most_stretch = 0.002;

  [[nodiscard]] bool fits(const Track& track, double length) const {
    const Curve& curve = track.curve;
    // A part's states must keep in step, so all of them fit or none does.
    const std::size_t keys = track.state_keys > 0 ? track.state_keys : curve.keys.size();
    const double cycles = length / curve.duration();
    const double repeats = std::round(cycles);
    return curve.loops && repeats > 0 && std::abs(cycles - repeats) <= most_stretch * repeats &&
           (repeats == 1 || repeats * static_cast<double>(keys) <= most_keys_);
  }

  double most_keys_;  // Of one track that is repeated.
  double duration_ = 0;
};

/// The track, repeated and stretched to fill `duration`.
KeyFrames key_frames(const Track& track, double duration) {
  const Curve& curve = track.curve;
  const auto repeats = static_cast<std::size_t>(std::lround(duration / curve.duration()));
  KeyFrames frames{.property = track.property, .steps = track.state_keys > 0};
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
    // An angle ends whole turns from where it starts.
    const double gained = static_cast<double>(repeat) * (curve.keys.back().value - curve.keys[0].value);
    for (const Key& key : std::span(curve.keys).subspan(repeat == 0 ? 0 : 1)) {
      const double part = (static_cast<double>(repeat) + key.time / curve.duration()) / static_cast<double>(repeats);
      const auto time = static_cast<float>(part * duration);
      frames.times.push_back(frames.times.empty() ? time
                                                  : std::max(time, std::nextafter(frames.times.back(), HUGE_VALF)));
      frames.poses.push_back(track.pose(key.value + gained));
    }
  }
  return frames;
}

}  // namespace

Pose Track::pose(double amount) const {
  if (property == Property::translation) return {.translation = direction * amount};
  if (property == Property::scale) return {.scale = wayside::Vec3d{1, 1, 1} + direction * (amount - 1)};
  const wayside::Vec3d axis = direction * std::sin(amount / 2);
  return {.rotation = {axis.x, axis.y, axis.z, std::cos(amount / 2)}};
}

std::vector<Sampler> add_clips(Document& document, std::span<const TrackUse> uses) {
  const SharedLoop shared(uses);
  // By length, where the shared loop counts as 0 so that it comes first.
  std::map<float, std::vector<std::size_t>> clips;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const Track& track = *uses[i].track;
    clips[shared.takes(track) ? 0 : static_cast<float>(track.curve.duration())].push_back(i);
  }

  std::vector<Sampler> samplers(uses.size());
  for (const auto& [length, members] : clips) {
    const std::string_view object = uses[members[0]].object;
    const bool is_one_object = std::ranges::all_of(members, [&](std::size_t i) { return uses[i].object == object; });
    const int clip = document.add_animation(is_one_object ? object : "scene");
    for (const std::size_t i : members) {
      samplers[i] = document.add_sampler(clip, key_frames(*uses[i].track, length > 0 ? length : shared.duration()));
    }
  }
  return samplers;
}

}  // namespace glb
