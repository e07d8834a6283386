// Heights follow a uniform quadratic B-spline over the distance along the road: the parabolic vertical curves of road
// design. Such a spline is nowhere steeper than its control polygon, so limiting the polygon holds the grade
// everywhere, and not only where it is sampled.
#include "alignment.hpp"

namespace wayside::roads {

namespace {

constexpr double radians_per_station = 0.1;
constexpr double most_stations = 4096;

class Profile {
 public:
  /// The first two and last two controls are mirrored about the ends, which gives those their heights and grades.
  Profile(const Station& from, const Station& to, double length, std::size_t segments, double max_grade)
      : span_(length / static_cast<double>(segments)), most_rise_(max_grade * span_), controls_(segments + 2) {
    controls_[0] = from.height - from.grade * span_ / 2;
    controls_[1] = from.height + from.grade * span_ / 2;
    controls_[segments] = to.height - to.grade * span_ / 2;
    controls_[segments + 1] = to.height + to.grade * span_ / 2;
  }

  [[nodiscard]] bool possible() const {
    return std::abs(controls_[last()] - controls_[1]) <= most_rise_ * static_cast<double>(last() - 1);
  }

  /// Puts each free control at the mean height of the ground around it, as far as the grade allows.
  void follow(std::span<const double> distances, std::span<const double> ground) {
    for (std::size_t i = 2; i < last(); ++i) {
      double sum = 0;
      double weights = 0;
      const double middle = (static_cast<double>(i) - 0.5) * span_;
      auto near = std::lower_bound(distances.begin(), distances.end(), middle - span_);
      for (; near != distances.end() && *near < middle + span_; ++near) {
        const double weight = 1 - std::abs(*near - middle) / span_;
        sum += weight * ground[static_cast<std::size_t>(near - distances.begin())];
        weights += weight;
      }
      controls_[i] = weights > 0 ? sum / weights : controls_[i - 1];
    }
    // Halfway between filling every hollow and cutting every rise makes the deepest earthwork as shallow as can be.
    const std::vector<double> filled = envelope(1);
    const std::vector<double> cut = envelope(-1);
    for (std::size_t i = 2; i < last(); ++i) controls_[i] = (filled[i] + cut[i]) / 2;
    ease();
  }

  /// Raises the road at each distance by its lift, as far as the ends and the grade allow.
  void raise(std::span<const double> distances, std::span<const double> lifts) {
    const std::vector<double> before = controls_;
    for (std::size_t at = 0; at < distances.size(); ++at) {
      const std::size_t first = segment(distances[at]);
      for (std::size_t i = std::max<std::size_t>(first, 2); i < std::min(first + 3, last()); ++i) {
        controls_[i] = std::max(controls_[i], before[i] + lifts[at]);
      }
    }
    controls_ = envelope(1);
  }

  void apply(double distance, Station& station) const {
    const std::size_t i = segment(distance);
    const double t = distance / span_ - static_cast<double>(i);
    const double entering = controls_[i + 1] - controls_[i];
    const double leaving = controls_[i + 2] - controls_[i + 1];
    station.height = controls_[i + 1] + (leaving * t * t - entering * (1 - t) * (1 - t)) / 2;
    station.grade = (entering * (1 - t) + leaving * t) / span_;
  }

 private:
  [[nodiscard]] std::size_t last() const { return controls_.size() - 2; }
  [[nodiscard]] std::size_t segment(double distance) const {
    return std::min(static_cast<std::size_t>(distance / span_), last() - 1);
  }

  /// The nearest polygon within the grade that is above the controls (1) or below them (-1), where the ends allow.
  [[nodiscard]] std::vector<double> envelope(double sign) const {
    std::vector<double> polygon = controls_;
    const auto support = [&](std::size_t i, std::size_t neighbour) {
      polygon[i] = sign * std::max(sign * polygon[i], sign * polygon[neighbour] - most_rise_);
    };
    for (std::size_t i = 2; i < last(); ++i) {
      const double from_start = most_rise_ * static_cast<double>(i - 1);
      const double from_end = most_rise_ * static_cast<double>(last() - i);
      polygon[i] = std::min({polygon[i], polygon[1] + from_start, polygon[last()] + from_end});
      polygon[i] = std::max({polygon[i], polygon[1] - from_start, polygon[last()] - from_end});
      support(i, i - 1);
    }
    for (std::size_t i = last() - 1; i >= 2; --i) support(i, i + 1);
    return polygon;
  }

  /// Each new grade is a mean of old ones, so none gets steeper than the limit.
  void ease() {
    const std::vector<double> before = controls_;
    for (std::size_t i = 2; i < last(); ++i) controls_[i] = (before[i - 1] + 2 * before[i] + before[i + 1]) / 4;
  }

  double span_;
  double most_rise_;
  std::vector<double> controls_;
};

/// Stations in plan, or none if the curve bends too sharply.
std::vector<Station> lay_out(const Settings& settings, const Station& from, const Station& to, double handle) {
  const double chord = length(to.at - from.at);
  const Bezier curve{from.at, from.at + from.heading * (handle * chord), to.at - to.heading * (handle * chord), to.at};
  const Vec2d middle = unit(curve.arriving - curve.leaving);
  const double turn = length(middle - from.heading) + length(to.heading - middle);
  const double wanted = std::max({chord / settings.step, turn / radians_per_station, 4.0});
  const auto steps = static_cast<std::size_t>(std::ceil(std::min(wanted, most_stations)));
  const double least_radius = std::max(1.5 * settings.outer(), std::min(settings.tile_size / 10, 4 * settings.width));

  std::vector<Station> stations;
  stations.reserve(steps + 1);
  stations.push_back(from);
  for (std::size_t i = 1; i <= steps; ++i) {
    const double t = static_cast<double>(i) / static_cast<double>(steps);
    const double roll = from.roll + (to.roll - from.roll) * t * t * (3 - 2 * t);
    const Station next = i == steps ? to : Station{.at = curve.at(t), .heading = curve.heading(t), .roll = roll};
    const Station& before = stations.back();
    const Vec2d way = next.at - before.at;
    const double advance = std::min(dot(way, before.heading), dot(way, next.heading));
    if (advance <= least_radius * length(next.heading - before.heading)) return {};
    stations.push_back(next);
  }
  return stations;
}

bool on_dry_ground(const Site& site, std::span<const Station> stations) {
  const auto around = [&](const Station& station, Box& box) {
    const Vec2d across = right_of(station.heading) * site.settings().outer();
    box.add(raised(station.at + across, 0));
    box.add(raised(station.at - across, 0));
  };
  for (std::size_t i = 1; i < stations.size(); ++i) {
    Box box;
    around(stations[i - 1], box);
    around(stations[i], box);
    if (!site.dry(plan(box.min), plan(box.max))) return false;
  }
  return true;
}

void set_heights(const Profile& profile, std::span<const double> distances, std::span<Station> stations) {
  for (std::size_t i = 1; i + 1 < stations.size(); ++i) profile.apply(distances[i], stations[i]);
}

/// Lifts the road until no ground shows through it. Controls near the ends are fixed, so that may take several
/// rounds, or fail.
bool lift_clear(const Site& site, Profile& profile, std::span<const double> distances, std::span<Station> stations) {
  constexpr int rounds = 5;
  constexpr double spare = 0.02;
  std::vector<double> lifts(stations.size());
  for (int round = 1; round <= rounds; ++round) {
    std::fill(lifts.begin(), lifts.end(), 0);
    bool clear = true;
    for (std::size_t i = 1; i < stations.size(); ++i) {
      const double excess =
          site.excess(pad_between(stations[i - 1], stations[i], site.settings().width, site.settings()));
      if (excess <= 0) continue;
      clear = false;
      lifts[i] = (excess + spare) * round;
      lifts[i - 1] = std::max(lifts[i - 1], lifts[i]);
    }
    if (clear) return true;
    profile.raise(distances, lifts);
    set_heights(profile, distances, stations);
  }
  return false;
}

}  // namespace

std::optional<Road> align(const Site& site, const Station& from, const Station& to, double handle) {
  const Settings& settings = site.settings();
  Road road{lay_out(settings, from, to, handle)};
  std::vector<Station>& stations = road.stations;
  if (stations.empty()) return std::nullopt;

  std::vector<double> distances(stations.size());
  for (std::size_t i = 1; i < stations.size(); ++i) {
    distances[i] = road.length += length(stations[i].at - stations[i - 1].at);
  }
  Profile profile(from, to, road.length, segments_for(road.length, settings), settings.max_grade * (1 - 1e-6));
  if (!profile.possible() || !on_dry_ground(site, stations)) return std::nullopt;

  std::vector<double> ground(stations.size());
  for (std::size_t i = 0; i < stations.size(); ++i) ground[i] = site.height(stations[i].at) + settings.clearance;
  profile.follow(distances, ground);
  set_heights(profile, distances, stations);
  if (!settings.earthworks && !lift_clear(site, profile, distances, stations)) return std::nullopt;

  for (std::size_t i = 0; i < stations.size(); ++i) {
    const double fill = stations[i].height - ground[i];
    const bool affordable = fill <= settings.max_fill + 1e-6 && -fill <= settings.max_cut + 1e-6;
    if (!affordable) return std::nullopt;
    if (i == 0) continue;
    const double run = distances[i] - distances[i - 1];
    const double steepness = (stations[i].height - stations[i - 1].height) / run / settings.max_grade;
    const double factor = site.areas().factor(stations[i].at, stations[i].at);
    road.cost += run * (1 + steepness * steepness + std::abs(fill) / 2) * factor;
  }
  return road;
}

}  // namespace wayside::roads
