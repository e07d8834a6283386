// The path that wheels take along a rail.
#pragma once

#include <wayside/railway.hpp>

namespace wayside::line {

class RailPath {
 public:
  /// Throws Failure if the railway has no such rail.
  RailPath(const Railway& railway, std::uint32_t number);

  [[nodiscard]] std::uint32_t number() const { return rail_.number(); }
  /// As Rail::at, with kinks rounded off.
  [[nodiscard]] TrackPoint at(double position) const;
  /// The track position that is `metres` of this rail on from another.
  [[nodiscard]] double advanced(double position, double metres) const;

 private:
  /// The last segment that starts at or before a position, or else the first.
  [[nodiscard]] std::size_t segment_at(double position) const;
  /// Nothing unless there is a kink between the two segments, and the position is on its curve.
  [[nodiscard]] std::optional<TrackPoint> around_kink(const TrackSegment& before, const TrackSegment& after,
                                                      double position) const;

  Rail rail_;
  double gauge_;
  double reach_;  // How far the curve around a kink runs each way, in metres of track position.
};

/// Throws Failure unless `value` is finite. `what` names it.
void require_finite(double value, std::string_view what);

}  // namespace wayside::line
