// Light, air, fog and the distant view along a line.
#pragma once

#include <wayside/math.hpp>
#include <wayside/reference.hpp>

namespace wayside {

/// The light and the air of a whole line.
struct Ambience {
  static constexpr std::string_view type_name = "railway.ambience";
  Color ambient_light{0.625F, 0.625F, 0.625F};
  Color directional_light{0.625F, 0.625F, 0.625F};
  Vec3d light_direction{0, -1, 0};  ///< The way that the light travels, at length 1.
  double elevation = 0;             ///< Of the world's origin above the sea, in metres.
  double temperature = 293.15;      ///< At the origin, in kelvins.
  double pressure = 101325;         ///< At the origin, in pascals.
  double gravity = 9.80665;         ///< In m/s².

  static void fields(auto& self, auto&& visit) {
    visit("ambient_light", self.ambient_light);
    visit("directional_light", self.directional_light);
    visit("elevation", self.elevation);
    visit("gravity", self.gravity);
    visit("light_direction", self.light_direction);
    visit("pressure", self.pressure);
    visit("temperature", self.temperature);
  }
};

/// At distance d, a surface is mixed with the fog's colour by strength * clamp((d - start) / (end - start), 0, 1).
struct Fog {
  using Scalar = double;
  double strength = 0;  ///< From 0, for no fog, to 1.
  double start = 0;     ///< In metres from the camera.
  double end = 1;       ///< Above `start`.
  Vec3d color{};        ///< Red, green and blue from 0 to 1, as sRGB.

  friend constexpr Fog mix(const Fog& a, const Fog& b, double part) {
    return {a.strength + (b.strength - a.strength) * part, a.start + (b.start - a.start) * part,
            a.end + (b.end - a.end) * part, a.color + (b.color - a.color) * part};
  }
  friend constexpr bool operator==(const Fog&, const Fog&) = default;
};

/// A value that changes evenly from one track position to the next.
template <class T>
struct TrackKey {
  using Scalar = double;
  double position = 0;
  T value{};
};

/// The value between keys that are in track order. The first and last hold beyond the ends.
template <class T>
T value_at(std::span<const TrackKey<T>> keys, double position, const T& otherwise) {
  if (keys.empty()) return otherwise;
  const auto next =
      std::partition_point(keys.begin(), keys.end(), [&](const TrackKey<T>& key) { return key.position <= position; });
  if (next == keys.begin()) return next->value;
  const TrackKey<T>& last = *(next - 1);
  if (next == keys.end()) return last.value;
  const double part = (position - last.position) / (next->position - last.position);
  if constexpr (std::is_arithmetic_v<T>) {
    return last.value + (next->value - last.value) * part;
  } else {
    return mix(last.value, next->value, part);
  }
}

/// A picture on a cylinder around the camera, behind all else. It starts 60 degrees west of north and runs clockwise,
/// with a quarter of its height below the horizon. Its top and bottom rows fill the rest of the view.
struct Background {
  static constexpr std::string_view type_name = "railway.background";
  double track_position = 0;  ///< It shows from here on.
  Reference texture{};
  double repeats = 6;        ///< In a full circle. Above 0.
  bool keep_aspect = false;  ///< Pixels are square. Otherwise the cylinder is half as high as its radius.

  static void fields(auto& self, auto&& visit) {
    visit("keep_aspect", self.keep_aspect);
    visit("repeats", self.repeats);
    visit("texture", self.texture, "texture");
    visit("track_position", self.track_position);
  }
};

}  // namespace wayside
