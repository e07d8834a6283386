#include "line/rail_path.hpp"

#include <numbers>

namespace wayside::line {

namespace {

// These three are openBVE's.
/// In radians. A smaller kink stays.
constexpr double least_kink = 0.01;
/// In metres. A kink stays if its curve would be tighter.
constexpr double least_kink_radius = 1;
/// A kink's curve runs one part of a block each way, and no part is shorter than this, in metres.
constexpr double shortest_block_part = 5;

/// In metres. Two segments that are farther apart do not join.
constexpr double widest_joint = 0.01;

double within_half_turn(double radians) { return std::remainder(radians, 2 * std::numbers::pi); }

double heading_at(const TrackSegment& segment, double position) {
  return segment.heading + segment.turn * (position - segment.start) / (segment.end - segment.start);
}

/// The arc with a chord of that length in plan, from one heading to another.
void bend(TrackSegment& arc, double chord, double from_heading, double to_heading) {
  arc.heading = from_heading;
  arc.turn = to_heading - from_heading;
  arc.run = arc.turn == 0 ? chord : chord * (arc.turn / 2) / std::sin(arc.turn / 2);
}

/// Metres of a segment's own rail in one metre of track position.
double stretch_of(const TrackSegment& segment) {
  const double stretch = std::hypot(segment.run, segment.rise) / (segment.end - segment.start);
  return stretch > 0 ? stretch : 1;
}

}  // namespace

void require_finite(double value, std::string_view what) {
  if (std::isfinite(value)) return;
  throw Failure({Status::invalid, std::string(what) + " must be a finite number, not " + std::to_string(value)});
}

RailPath::RailPath(const Railway& railway, std::uint32_t number)
    : rail_(railway.rail(number)),
      gauge_(railway.gauge()),
      reach_(railway.block_length() / std::max(std::floor(railway.block_length() / shortest_block_part), 2.0)) {
  if (rail_.empty()) throw Failure({Status::not_found, "the railway has no rail " + std::to_string(number)});
}

std::size_t RailPath::segment_at(double position) const {
  const auto later = rail_.segments().subspan(1);
  return static_cast<std::size_t>(std::ranges::upper_bound(later, position, {}, &TrackSegment::start) - later.begin());
}

TrackPoint RailPath::at(double position) const {
  const auto segments = rail_.segments();
  const std::size_t i = segment_at(position);
  const std::size_t joint = position < (segments[i].start + segments[i].end) / 2 ? i : i + 1;
  if (joint > 0 && joint < segments.size()) {
    if (const auto point = around_kink(segments[joint - 1], segments[joint], position)) return *point;
  }
  return track_point(segments[i], position, gauge_);
}

// The curve is two arcs with equal chords, which meet the track on both sides without a kink. Between straights they
// are one circle.
std::optional<TrackPoint> RailPath::around_kink(const TrackSegment& before, const TrackSegment& after,
                                                double position) const {
  const double joint = after.start;
  const double reach = std::min({reach_, (before.end - before.start) / 2, (after.end - after.start) / 2});
  if (before.end != joint || std::abs(position - joint) >= reach) return std::nullopt;
  const double kink = std::abs(within_half_turn(after.heading - before.heading - before.turn));
  if (kink <= least_kink || reach <= least_kink_radius * std::tan(kink / 2)) return std::nullopt;
  if (length(track_point(before, joint, gauge_).position - after.origin) > widest_joint) return std::nullopt;

  const TrackPoint from = track_point(before, joint - reach, gauge_);
  const TrackPoint to = track_point(after, joint + reach, gauge_);
  const Vec3d across = to.position - from.position;
  const double chord_heading = std::atan2(across.x, -across.z);
  const double entry = within_half_turn(heading_at(before, joint - reach) - chord_heading);
  const double exit = within_half_turn(heading_at(after, joint + reach) - chord_heading);
  const double middle_heading = chord_heading - (entry + exit) / 2;
  const double chord = std::hypot(across.x, across.z) / 2 / std::cos((entry - exit) / 4);

  TrackSegment first{.start = joint - reach,
                     .end = joint,
                     .origin = from.position,
                     .rise = after.origin.y - from.position.y,
                     .start_cant = from.cant,
                     .end_cant = before.end_cant};
  bend(first, chord, chord_heading + entry, middle_heading);
  if (position < joint) return track_point(first, position, gauge_);

  TrackSegment second{.start = joint,
                      .end = joint + reach,
                      .origin = track_point(first, joint, gauge_).position,
                      .rise = to.position.y - after.origin.y,
                      .start_cant = after.start_cant,
                      .end_cant = to.cant};
  bend(second, chord, middle_heading, chord_heading + exit);
  return track_point(second, position, gauge_);
}

double RailPath::advanced(double position, double metres) const {
  if (number() == 0) return position + metres;
  // Each segment holds until the next one starts, and the first and last run on for ever.
  const auto segments = rail_.segments();
  const bool forwards = metres > 0;
  std::size_t i = segment_at(position);
  for (; forwards ? i + 1 < segments.size() : i > 0; i = forwards ? i + 1 : i - 1) {
    const double boundary = segments[forwards ? i + 1 : i].start;
    const double room = (boundary - position) * stretch_of(segments[i]);
    if (std::abs(metres) <= std::abs(room)) break;
    metres -= room;
    position = boundary;
  }
  return position + metres / stretch_of(segments[i]);
}

}  // namespace wayside::line
