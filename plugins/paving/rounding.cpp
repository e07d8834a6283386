#include "fitting.hpp"

namespace wayside::paving {

namespace {

/// Without the points that are too near the one before to be corners of a road so wide, or lie in a straight line.
std::vector<Point> corners_of(const Way& way) {
  const double spacing = std::min(way.half, way.distances().back() / 8);
  std::vector<Point> corners{way.points.front()};
  for (std::size_t i = 1; i + 1 < way.points.size(); ++i) {
    const Point& point = way.points[i];
    const Vec2d behind = plan(point.at - corners.back().at);
    const bool apart = length(behind) >= spacing && length(plan(way.points.back().at - point.at)) >= spacing;
    const bool bends = dot(unit(behind), unit(plan(way.points[i + 1].at - point.at))) < 1 - 1e-9;
    if (length(behind) < touching) {
      corners.back().ahead = point.ahead;
    } else if ((apart && bends) || point.ahead != corners.back().ahead) {
      corners.push_back(point);
    }
  }
  corners.push_back(way.points.back());
  return corners;
}

/// How far before a corner its curve begins, given all the room. A gentle curve strays half a lane from the corner,
/// and a sharp one has a radius of about two road widths.
double curve_lead(Vec2d entering, Vec2d leaving, double half) {
  const double sine = std::max(length(leaving - entering) / 2, 1e-9);  // Of half the turn.
  const double tangent = sine / std::max(length(leaving + entering) / 2, 1e-9);
  return std::clamp(std::max(half / sine, 4 * half * tangent), 0.0, (tangent < 0.5 ? 16 : 8) * half);
}

class Line {
 public:
  Line(const Point& start, double step) : points_{start}, step_(step) {}

  void straight_to(Vec2d goal) {
    const Point from = points_.back();
    const double run = length(goal - plan(from.at));
    if (run < touching) return;
    const int steps = static_cast<int>(std::ceil(run / step_));
    for (int i = 1; i <= steps; ++i) points_.push_back({mix(from.at, raised(goal, 0), 1.0 * i / steps), 0, from.ahead});
  }

  /// An arc of a circle from the last point, by halving it until its chords are short and turn little.
  void curve_to(Vec2d entering, Vec2d goal, Vec2d leaving) {
    const Vec2d start = plan(points_.back().at);
    const Vec2d chord = goal - start;
    const bool fine = dot(entering, leaving) > 0.99 && length(chord) <= step_;
    if (fine || length(chord) < 1) return straight_to(goal);
    const Vec2d middle = unit(chord);
    const Vec2d halfway = unit(entering + middle, middle);
    curve_to(entering, start + halfway * (length(chord) / 2 / dot(halfway, middle)), middle);
    curve_to(middle, goal, leaving);
  }

  void rest_on(Bed bed) { points_.back().ahead = bed; }
  /// The last point is `end` exactly.
  std::vector<Point> finish(const Point& end) {
    straight_to(plan(end.at));
    if (points_.size() > 1) points_.pop_back();
    points_.push_back(end);
    return std::move(points_);
  }

 private:
  std::vector<Point> points_;
  double step_;
};

std::vector<Point> rounded(const Way& way, double step) {
  const std::vector<Point> corners = corners_of(way);
  Line line(corners.front(), step);
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
    const Vec2d at = plan(corners[i].at);
    const Vec2d behind = at - plan(corners[i - 1].at);
    const Vec2d ahead = plan(corners[i + 1].at) - at;
    // A curve that began too soon after the last would leave a straight too short to pave.
    const double room = std::min(length(behind), length(ahead)) / 2;
    const double wanted = curve_lead(unit(behind), unit(ahead), way.half);
    const double lead = wanted > room - 0.5 ? room : wanted;
    line.straight_to(at - unit(behind) * lead);
    // A structure takes in the whole curve at its end.
    if (corners[i].ahead != Bed::ground) line.rest_on(corners[i].ahead);
    line.curve_to(unit(behind), at + unit(ahead) * lead, unit(ahead));
    line.rest_on(corners[i].ahead);
  }
  return line.finish(corners.back());
}

}  // namespace

void round_corners(Network& network, const Settings& settings) {
  for (Way& way : network.ways) way.points = rounded(way, settings.step);
}

}  // namespace wayside::paving
