#include "clips.hpp"

#include <map>

#include "periods.hpp"

namespace glb {
namespace {

std::optional<double> period_of_all(std::span<const Track* const> tracks) {
  constexpr double most_keys = 4096;
  std::optional<double> period = 0;
  for (const Track* track : tracks) {
    if (track->curve.loops && period) period = common_period(*period, track->curve.duration());
  }
  const auto grows_too_long = [&](const Track* track) {
    const double repeats = std::round(*period / track->curve.duration());
    return track->curve.loops && repeats > 1 && repeats * static_cast<double>(track->curve.keys.size()) > most_keys;
  };
  return period && std::ranges::none_of(tracks, grows_too_long) ? period : std::nullopt;
}

/// The track, repeated and stretched to fill `duration`.
KeyFrames key_frames(const Track& track, double duration) {
  const Curve& curve = track.curve;
  const auto repeats = static_cast<std::size_t>(std::lround(duration / curve.duration()));
  KeyFrames frames{.property = track.property, .steps = track.steps};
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

std::vector<Sampler> add_clips(Document& document, std::string_view name, std::span<const Track* const> tracks) {
  const std::optional<double> shared = period_of_all(tracks);
  std::map<std::pair<bool, float>, int> clips;
  std::vector<Sampler> samplers;
  for (const Track* track : tracks) {
    const double duration = track->curve.loops && shared ? *shared : track->curve.duration();
    const auto [clip, added] = clips.try_emplace({track->curve.loops, static_cast<float>(duration)});
    if (added) clip->second = document.add_animation(name);
    samplers.push_back(document.add_sampler(clip->second, key_frames(*track, duration)));
  }
  return samplers;
}

}  // namespace glb
