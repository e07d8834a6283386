// The ground, the generator's parameters, and the sizes of structures.
#pragma once

#include <wayside/sdk/roadworks/stage.hpp>
#include <wayside/sdk/roadworks/style.hpp>

namespace wayside::paving {

using namespace roadworks;

// In metres.
constexpr double deck_depth = 1.2;     ///< From a bridge's surface to its underside.
constexpr double headroom = 4.6;       ///< The least, over any carriageway.
constexpr double tunnel_height = 6.5;  ///< From a tunnel's surface to the top of its roof.

/// Lengths are in metres, and slopes are rise over run. plugin.toml describes each.
struct Settings : Style {
  double sea_level{};  ///< Minus infinity for no water.
  double max_grade{};
  double max_cut{};
  double max_fill{};
  bool bridges{};
  bool tunnels{};
  double corner_radius{};
  double texture_length{};
  double cut_slope{};
  double fill_slope{};

  /// Ground that lies more than this over a fitted road is tunnelled through.
  [[nodiscard]] double tunnel_depth() const { return tunnels ? std::max(max_cut, tunnel_height + 1) : Box::unbounded; }
  /// Ground that lies more than this under a fitted road is bridged.
  [[nodiscard]] double bridge_height() const { return bridges ? std::max(max_fill, deck_depth) : Box::unbounded; }
};

class Site : public Ground {
 public:
  /// Throws Failure for a terrain or parameters that cannot work.
  Site(const Heightfield& ground, const Parameters& parameters);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] bool covers(Vec2d point) const;

 private:
  Settings settings_;
};

/// Rounds a coordinate so that its distance from a mesh's origin, rounded likewise, is exact as a float. Two meshes
/// then agree to the last bit on a point that they share.
inline double snapped(double coordinate) { return std::floor(coordinate * 1024 + 0.5) / 1024; }
inline Vec2d snapped(Vec2d point) { return {snapped(point.x), snapped(point.y)}; }

template <class T>
constexpr T mix(const T& from, const T& to, double share) {
  return from + (to - from) * share;
}

/// As run_stage, for very many small pieces of work.
void run_batches(v1::IHost& host, const Stage& stage, std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace wayside::paving
