// Following a rail: where it is, and which way it points, at any track position.
#pragma once

#include <wayside/content.hpp>
#include <wayside/math.hpp>

namespace wayside {

/// A piece of rail that is a straight line or a circular arc in plan, with one gradient.
///
/// All rails of a railway share one measure, the track position: metres along rail 0. A rail on the outside of a
/// curve is therefore longer than `end - start`.
struct TrackSegment {
  using Scalar = double;
  double start = 0;       ///< Track position.
  double end = 0;         ///< Track position. Above `start`.
  Vec3d origin{};         ///< At `start`, midway between the rail tops.
  double heading = 0;     ///< At `start`, in radians clockwise from north (-Z) when seen from above.
  double turn = 0;        ///< What the heading gains by `end`. Positive bends right.
  double run = 0;         ///< Length in plan, in metres.
  double rise = 0;        ///< Height gained, in metres.
  double start_cant = 0;  ///< Metres by which the left rail is above the right one. It changes evenly.
  double end_cant = 0;
  friend constexpr bool operator==(const TrackSegment&, const TrackSegment&) = default;
};

/// The place and the orientation of a rail at one track position.
struct TrackPoint {
  Vec3d position{};
  Vec3d forward{0, 0, -1};  ///< Of length 1, toward higher track positions.
  Vec3d right{1, 0, 0};     ///< Tilted by the cant, as is `up`.
  Vec3d up{0, 1, 0};
  double curvature = 0;  ///< 1 / radius. Positive bends right.
  double gradient = 0;   ///< Rise over run.
  double cant = 0;       ///< Metres by which the left rail is above the right one.

  /// Puts a vehicle or a camera that faces -Z on the rail.
  [[nodiscard]] constexpr Transform transform() const { return {right, up, -forward, position}; }
};

/// The point of a segment at a track position. Beyond either end it runs straight on.
inline TrackPoint track_point(const TrackSegment& segment, double position, double gauge) {
  const double wanted = (position - segment.start) / (segment.end - segment.start);
  const double part = std::clamp(wanted, 0.0, 1.0);
  const double half_turn = segment.turn * part / 2;
  const double chord = segment.run * part * (half_turn == 0 ? 1 : std::sin(half_turn) / half_turn);
  const double chord_heading = segment.heading + half_turn;
  const double heading = chord_heading + half_turn;
  const Vec3d level{std::sin(heading), 0, -std::cos(heading)};
  const Vec3d stride = level * segment.run + Vec3d{0, segment.rise, 0};

  TrackPoint point;
  point.position = segment.origin + stride * (wanted - part) +
                   Vec3d{chord * std::sin(chord_heading), segment.rise * part, -chord * std::cos(chord_heading)};
  point.forward = unit(stride, level);
  point.cant = segment.start_cant + (segment.end_cant - segment.start_cant) * part;
  const Vec3d right{-level.z, 0, level.x};
  const Vec3d up = cross(right, point.forward);
  point.right = unit(right * gauge - up * point.cant, right);
  point.up = cross(point.right, point.forward);
  if (segment.run > 0) {
    point.curvature = wanted == part ? segment.turn / segment.run : 0;
    point.gradient = segment.rise / segment.run;
  }
  return point;
}

/// One numbered track of a railway. It may end and start again. It keeps its railway alive.
class Rail {
 public:
  Rail() = default;
  Rail(Content owner, std::uint32_t number, std::span<const TrackSegment> segments, double gauge)
      : owner_(std::move(owner)), segments_(segments), gauge_(gauge), number_(number) {}

  [[nodiscard]] std::uint32_t number() const { return number_; }
  /// In track order, without overlaps.
  [[nodiscard]] std::span<const TrackSegment> segments() const { return segments_; }
  [[nodiscard]] bool empty() const { return segments_.empty(); }
  [[nodiscard]] double start() const { return empty() ? 0 : segments_.front().start; }
  [[nodiscard]] double end() const { return empty() ? 0 : segments_.back().end; }

  [[nodiscard]] bool runs_at(double position) const {
    return !empty() && position >= start() && position <= segment_at(position).end;
  }
  /// Where the rail does not run, this is on the line straight on from where it last ended, or back from its start.
  [[nodiscard]] TrackPoint at(double position) const {
    return empty() ? TrackPoint() : track_point(segment_at(position), position, gauge_);
  }

 private:
  [[nodiscard]] const TrackSegment& segment_at(double position) const {
    return *(std::partition_point(segments_.begin() + 1, segments_.end(),
                                  [&](const TrackSegment& segment) { return segment.start <= position; }) -
             1);
  }

  Content owner_;
  std::span<const TrackSegment> segments_;
  double gauge_ = 0;
  std::uint32_t number_ = 0;
};

}  // namespace wayside
