// Gives each corner of a line its stations: one if it is slight, and an arc of them if it is sharp.
#include <numbers>

#include "shape.hpp"

namespace wayside::tube {
namespace {

constexpr double angle_between_rings = std::numbers::pi / 12;
/// Times the radius. A hairpin would otherwise cut off all of both its legs.
constexpr double longest_cut = 6;

struct Segment {
  Vec3d start, direction;
  double length = 0;
  double room = 0;       // What the corners at its ends may share.
  double start_cut = 0;  // How much the corner at its start takes for each metre of radius.
  double end_cut = 0;

  [[nodiscard]] double share(double cut) const { return 0.98 * room * cut / (start_cut + end_cut); }
};

std::vector<Segment> segments_of(const Line& line, double least) {
  std::vector<Segment> segments;
  segments.reserve(line.points.size());
  Vec3d from = line.points.front();
  for (const Vec3d to : line.points) {
    const double size = length(to - from);
    if (size <= least) continue;
    segments.push_back({from, (to - from) / size, size, size});
    from = to;
  }
  if (segments.empty()) return segments;
  segments.front().room = std::max(segments.front().room - line.straight_start, 0.0);
  segments.back().room = std::max(segments.back().room - line.straight_end, 0.0);
  for (std::size_t i = 1; i < segments.size(); ++i) {
    const double apart = length(segments[i].direction - segments[i - 1].direction);
    const double together = length(segments[i].direction + segments[i - 1].direction);
    segments[i - 1].end_cut = segments[i].start_cut = apart < together * longest_cut ? apart / together : longest_cut;
  }
  return segments;
}

/// An arc that leaves one segment `cut` metres before their corner, and joins the next as far after it.
void add_arc(const Segment& before, const Segment& after, double cut, std::vector<Station>& stations) {
  const Vec3d way = before.direction;
  const double cosine = std::clamp(dot(way, after.direction), -1.0, 1.0);
  const Vec3d across = after.direction - way * cosine;
  const double sine = length(across);
  const Vec3d inward = sine > 1e-6 ? across / sine : unit(cross(way, Vec3d{0, 1, 0}), {1, 0, 0});
  const double radius = sine > 1e-6 ? cut * (1 + cosine) / sine : 0;
  const double angle = std::acos(cosine);
  const int spans = std::max(2, static_cast<int>(std::ceil(angle / angle_between_rings - 1e-9)));
  const Vec2d step{std::cos(angle / spans), std::sin(angle / spans)};
  const Vec3d start = after.start - way * cut;
  Vec2d turned{1, 0};
  for (int i = 0; i <= spans; ++i) {
    stations.push_back({.point = start + (way * turned.y + inward * (1 - turned.x)) * radius,
                        .tangent = way * turned.x + inward * turned.y,
                        .turning = i < spans});
    turned = {turned.x * step.x - turned.y * step.y, turned.x * step.y + turned.y * step.x};
  }
}

bool on_legal_ground(std::span<const Station> arc, const Router& router) {
  for (std::size_t i = 1; i < arc.size(); ++i) {
    const Vec2d to = plan_of(arc[i].point);
    if (!router.grid().dry(router.grid().nearest(to))) return false;
    if (!router.obstacles().clear(plan_of(arc[i - 1].point), to)) return false;
  }
  return true;
}

/// The arc shrinks until it is legal, but not so far that the tube would fold.
void add_turn(const Segment& before, const Segment& after, const Style& style, const Router* router,
              std::vector<Station>& stations) {
  const double tightest = 1.02 * style.profile.radius * after.start_cut;
  double cut =
      std::min({style.turn_radius * after.start_cut, before.share(before.end_cut), after.share(after.start_cut)});
  for (const std::size_t first = stations.size();; cut = std::max(0.7 * cut, tightest)) {
    stations.resize(first);
    add_arc(before, after, cut, stations);
    if (router == nullptr || cut <= tightest || on_legal_ground(std::span(stations).subspan(first), *router)) return;
  }
}

}  // namespace

std::vector<Station> cut_corners(const Line& line, const Style& style, const Router* router) {
  const std::vector<Segment> segments = segments_of(line, 1e-4 * style.profile.radius);
  if (segments.empty()) return {};
  const double slight = std::tan(style.turn_angle / 2);
  std::vector<Station> stations;
  stations.reserve(4 * segments.size());
  stations.push_back({segments.front().start, segments.front().direction});
  for (std::size_t i = 1; i < segments.size(); ++i) {
    const Segment& before = segments[i - 1];
    const Segment& after = segments[i];
    if (after.start_cut > slight) {
      add_turn(before, after, style, router, stations);
    } else if (after.start_cut > 1e-9) {
      stations.push_back({after.start});
    }
  }
  const Segment& last = segments.back();
  stations.push_back({last.start + last.direction * last.length, last.direction});
  return stations;
}

}  // namespace wayside::tube
