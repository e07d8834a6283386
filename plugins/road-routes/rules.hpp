// What a road may do and what it costs. The unit of cost is a metre of straight, level road on level ground.
#pragma once

#include "arcs.hpp"
#include "ground.hpp"

namespace wayside::routes {

enum class Way : std::uint8_t { open, bridge, tunnel };

/// A range of heights.
struct Band {
  double low = -Box::unbounded;
  double high = Box::unbounded;

  [[nodiscard]] bool empty() const { return !(low <= high); }
  [[nodiscard]] Band widened(double rise) const { return {low - rise, high + rise}; }
  [[nodiscard]] double nearest(double height) const { return std::min(std::max(height, low), high); }
  friend Band operator&(Band a, Band b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }
};

/// A point of a centre line.
struct Station {
  Pose pose;
  Spot spot;
  Way way = Way::open;
  double height = 0;
  double along = 0;     ///< From the start of its road.
  bool pinned = false;  ///< Its place and height are given.
  Band hold{};          ///< Keeps a road near the ground where it ends at a place.

  [[nodiscard]] double cross_slope() const { return cross(pose.heading, spot.slope); }
};

/// The shares of the limits that a stage may use. Each stage leaves the next some room, so none can fail.
struct Allowance {
  double grade;
  double earthworks;
};
constexpr Allowance for_search{0.95, 0.8};
constexpr Allowance for_smoothing{0.97, 0.85};
constexpr Allowance for_grading{0.9999, 0.9999};

class Rules {
 public:
  Rules(const Settings& settings, Allowance allowance)
      : settings_(settings),
        grade_(settings.max_grade * allowance.grade),
        cut_(settings.max_cut * allowance.earthworks),
        fill_(std::max(settings.max_fill * allowance.earthworks, settings.crown)),
        cover_(std::min(tunnel_cover, 0.7 * settings.max_cut)),
        grade_weight_(settings.grade_cost / (settings.max_grade * settings.max_grade)),
        offset_weight_(0.02 * settings.earthwork_cost),
        side_weight_(0.09 * settings.margin * settings.margin * settings.earthwork_cost) {}

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Structure& structure(Way way) const {
    return way == Way::bridge ? settings_.bridge : settings_.tunnel;
  }

  /// The steepest grade up to a station. Bridges and tunnels are built gentler than the open road.
  [[nodiscard]] double grade(Way way = Way::open) const { return way == Way::open ? grade_ : 0.6 * grade_; }
  [[nodiscard]] double cut() const { return settings_.earthworks ? cut_ : 0; }
  [[nodiscard]] double fill() const { return fill_; }
  /// The height at which a road needs no earthworks.
  [[nodiscard]] double natural(const Spot& spot) const {
    return (settings_.earthworks ? spot.height : spot.highest) + settings_.crown;
  }
  /// For the end of a road that can come no nearer than `miss` to that height.
  [[nodiscard]] Band hold(const Spot& spot, double miss = 0) const {
    return Band{natural(spot), natural(spot)}.widened(miss + 1);
  }
  /// Empty where a road of that kind cannot be.
  [[nodiscard]] Band band(const Station& station) const {
    const Spot& spot = station.spot;
    if (station.pinned) return {station.height, station.height};
    if (spot.obstacle > (station.way == Way::bridge ? Obstacle::water : Obstacle::none)) {
      return {Box::unbounded, -Box::unbounded};
    }
    if (station.way == Way::open) {
      const double low = settings_.earthworks ? std::max(spot.height - cut_, settings_.sea_level) : natural(spot);
      return Band{low, spot.height + fill_} & station.hold;
    }
    if (station.way == Way::tunnel) return {settings_.sea_level, spot.height - cover_};
    const double ground = natural(spot) + std::abs(station.cross_slope()) * settings_.margin;
    return {spot.obstacle == Obstacle::water ? std::max(ground, settings_.sea_level + headroom) : ground};
  }

  /// Of a metre of road that lies `offset` above or below the ground.
  [[nodiscard]] double open_cost(double grade, double offset, double cross_slope) const {
    constexpr double cliff = 3;
    return 1 + grade_weight_ * grade * grade + offset_weight_ * offset * offset +
           side_weight_ * std::min(cross_slope * cross_slope, cliff * cliff);
  }
  /// Of a metre of bend, besides. The first term makes a straight better than a wavering line, and the second makes a
  /// wide bend better than a tight one.
  [[nodiscard]] double bend_cost(double curvature) const {
    return settings_.bend_cost * curvature * (30 + 900 * curvature);
  }
  /// Of gaining a metre of height at the steepest grade.
  [[nodiscard]] double climb_cost(double cross_slope = 0) const { return open_cost(grade_, 0, cross_slope) / grade_; }
  /// Of getting back to the ground from `offset` above or below it.
  [[nodiscard]] double return_cost(double offset) const {
    return offset_weight_ * offset * offset * std::min(std::abs(offset) / (1.5 * grade_), 100.0);
  }
  [[nodiscard]] double grade_weight() const { return grade_weight_; }
  [[nodiscard]] double offset_weight() const { return offset_weight_; }

  /// Of a bridge's abutments or a tunnel's portals, in metres of the structure.
  static constexpr double ends_length = 30;
  /// From the water up to the road on a bridge.
  static constexpr double headroom = 3;

 private:
  static constexpr double tunnel_cover = 7;  // From the road up to the ground.

  const Settings& settings_;
  double grade_, cut_, fill_, cover_;
  double grade_weight_, offset_weight_, side_weight_;
};

}  // namespace wayside::routes
