// The heights that a tube's centre line may have: above the ground, and over or under roads and track.
#pragma once

#include "interval.hpp"
#include "shape.hpp"
#include "ways.hpp"

namespace wayside::tube {

/// Where a tube is too near to a way.
struct Conflict {
  Vec3d position;
  const Ways::Stretch* stretch;
};

/// A view, which is cheap to copy.
class Airspace {
 public:
  /// With no `ways`, only the ground counts.
  Airspace(const Router& router, const Style& style, const Ways* ways)
      : router_(&router), style_(&style), ways_(ways != nullptr && !ways->empty() ? ways : nullptr) {}

  [[nodiscard]] const Router& router() const { return *router_; }
  [[nodiscard]] const Grid& grid() const { return router_->grid(); }
  [[nodiscard]] const Style& style() const { return *style_; }
  [[nodiscard]] bool has_ways() const { return ways_ != nullptr; }
  [[nodiscard]] Airspace without_ways() const { return {*router_, *style_, nullptr}; }
  /// How far apart to look at the ground along a line, in metres.
  [[nodiscard]] double spacing() const { return std::max(grid().usual_run() / 2, style_->profile.half_height); }

  /// The least height at which a section that faces `way` clears the ground. NaN with no ground under it.
  [[nodiscard]] double floor(Vec2d at, Vec2d way) const;
  /// What the ways leave of the heights along a short line. It passes under one that has room for it at `floor`.
  [[nodiscard]] Interval past_ways(Vec2d from, Vec2d to, double floor) const;
  /// The height that an end must have, if it asks for one that clears the ground.
  [[nodiscard]] std::optional<double> fixed_height(const End& end) const;
  /// The heights that an end may have, for a tube that leaves it toward `way`.
  [[nodiscard]] Interval door(const End& end, Vec2d way) const;

  /// The first few, and one for each crossing.
  [[nodiscard]] std::vector<Conflict> conflicts(const Sweep& sweep) const;

 private:
  /// The heights at which the tube would be in a stretch's deck or its headroom.
  [[nodiscard]] Interval taken_by(const Ways::Stretch& stretch) const;

  const Router* router_;
  const Style* style_;
  const Ways* ways_;
};

/// Gives heights to the stations of a level line, so that the tube clears the ground and is nowhere steeper than the
/// grid's grade. It clears the ways too, where its ends leave room to climb. An end is too high if the grade allows no
/// lower one. `pause` is called now and then, and may throw.
Sweep elevate(std::span<const Station> plan, const End& start, const End& goal, const Airspace& airspace,
              const std::function<void()>& pause);

/// Whether a tube that ends at `point` has the height that the end asks for, if it asks for one.
inline bool meets(Vec3d point, const End& end, const Airspace& airspace) {
  return std::abs(point.y - airspace.fixed_height(end).value_or(point.y)) < 1e-6;
}

}  // namespace wayside::tube
