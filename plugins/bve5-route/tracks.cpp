#include "tracks.hpp"

#include <numbers>

#include <wayside/sdk/bve.hpp>

#include "value.hpp"

namespace bve5 {

namespace {

/// In metres. What ends where a track steps or kinks must end on the near side of that.
constexpr double hair = 1e-7;
/// In metres. A shorter chord has no direction to trust.
constexpr double shortest_chord = 1e-3;

void put_in_order(std::vector<double>& cuts) {
  std::sort(cuts.begin(), cuts.end());
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
}

std::optional<std::uint32_t> rail_number(const std::string& key) {
  constexpr std::int64_t highest = 1'000'000'000;
  const std::int64_t number = sdk::parse_integer(key).value_or(0);
  if (number <= 0 || number > highest || std::to_string(number) != key) return std::nullopt;
  return static_cast<std::uint32_t>(number);
}

}  // namespace

Track& Tracks::operator[](std::string_view key) {
  const std::string name = folded(key);
  return name.empty() || name == "0" ? own : others_[name];
}

void Tracks::survey(v1::IHost& host, double start, double end) {
  const auto first = static_cast<int>(std::floor(start / block_length));
  const auto last = static_cast<int>(std::ceil(end / block_length));
  host.check_limit(Limit::placements, static_cast<std::uint64_t>(last - first), "pieces of rail").value();
  for (int block = first; block <= last; ++block) cuts_.push_back(block * block_length);
  for (const Profile* each : {&alignment.curvature, &alignment.gradient, &alignment.kinks, &own.cant}) {
    each->add_cuts(cuts_);
  }
  put_in_order(cuts_);
  alignment.integrate(cuts_);
}

Vec3d Tracks::position(const Track& track, const Alignment::Point& point, double distance) {
  return point.position + point.right() * track.x.at(distance).value + Vec3d{0, track.y.at(distance).value, 0};
}

Vec3d Tracks::tangent(const Track& track, const Alignment::Point& point, double distance) {
  const Offset::Sample x = track.x.at(distance);
  return point.forward * (1 - point.curvature * x.value) + point.right() * x.slope +
         Vec3d{0, point.gradient + track.y.at(distance).slope, 0};
}

Transform Tracks::frame(const Track& track, double distance, const Fit& fit) const {
  const Alignment::Point point = alignment.at(distance);
  const Vec3d origin = position(track, point, distance);
  const double reach = distance + fit.span - hair;
  Vec3d forward = fit.span < shortest_chord ? tangent(track, point, distance)
                                            : position(track, alignment.at(reach), reach) - origin;
  if (!fit.pitches) forward.y = 0;
  forward = unit(forward, point.forward);
  const Vec3d right = unit(Vec3d{forward.z, 0, -forward.x}, point.right());
  const Vec3d up = cross(forward, right);
  if (!fit.rolls) return {right, up, forward, origin};

  const double set_gauge = track.gauge.at(distance).value;
  const double sine = std::clamp(track.cant.at(distance).value / (set_gauge > 0 ? set_gauge : gauge()), -1.0, 1.0);
  const double cosine = std::sqrt(1 - sine * sine);
  return {right * cosine - up * sine, up * cosine + right * sine, forward, origin};
}

std::vector<double> Tracks::cuts_of(const Track& track) const {
  const double start = std::clamp(track.start, cuts_.front(), cuts_.back() - block_length);
  const double end = std::clamp(track.end, start + shortest_chord, cuts_.back());
  std::vector<double> all(std::lower_bound(cuts_.begin(), cuts_.end(), start),
                          std::lower_bound(cuts_.begin(), cuts_.end(), end));
  track.x.add_cuts(all);
  track.y.add_cuts(all);
  track.cant.add_cuts(all);
  put_in_order(all);

  std::vector<double> cuts{start};
  for (const double cut : all) {
    if (cut - cuts.back() >= shortest_chord && end - cut >= shortest_chord) cuts.push_back(cut);
  }
  cuts.push_back(end);
  return cuts;
}

/// The arc through the track's two points that turns as much as the track does.
TrackSegment Tracks::segment(const Track& track, double start, double end) const {
  const double reach = std::max(end - hair, start);
  const Alignment::Point first = alignment.at(start);
  const Alignment::Point last = alignment.at(reach);
  const Vec3d origin = position(track, first, start);
  const Vec3d chord = position(track, last, reach) - origin;
  const auto off_line = [](Vec3d direction, const Alignment::Point& point) {
    return std::atan2(dot(direction, point.right()), dot(direction, point.forward));
  };

  TrackSegment segment{start, end, sdk::bve::to_wayside(origin), first.heading, last.heading - first.heading};
  segment.run = end - start;
  if (&track != &own) {
    segment.turn += off_line(tangent(track, last, reach), last) - off_line(tangent(track, first, start), first);
    segment.turn = std::clamp(segment.turn, -std::numbers::pi, std::numbers::pi);
    segment.run = std::hypot(chord.x, chord.z) / chord_ratio(segment.turn);
  }
  if (end - start >= shortest_chord)
    segment.heading += std::remainder(off_line(chord, first) - segment.turn / 2, 2 * std::numbers::pi);
  segment.rise = chord.y;
  segment.start_cant = track.cant.at(start).value;
  segment.end_cant = track.cant.at(reach).value;
  return segment;
}

std::map<std::uint32_t, std::vector<TrackSegment>> Tracks::rails(v1::IHost& host) const {
  struct Rail {
    const Track* track;
    std::vector<double> cuts;
  };
  std::map<std::uint32_t, Rail> numbered{{0, {&own, cuts_}}};
  std::uint64_t pieces = cuts_.size();
  for (const bool named : {false, true}) {
    for (const auto& [key, track] : others_) {
      const auto number = rail_number(key);
      if (number.has_value() == named || track.start > track.end) continue;
      const auto added = numbered.emplace(number.value_or(numbered.rbegin()->first + 1), Rail{&track, cuts_of(track)});
      host.check_limit(Limit::placements, pieces += added.first->second.cuts.size(), "pieces of rail").value();
    }
  }

  std::map<std::uint32_t, std::vector<TrackSegment>> rails;
  for (const auto& [number, rail] : numbered) {
    host.check_cancelled().value();
    std::vector<TrackSegment>& segments = rails[number];
    segments.reserve(rail.cuts.size());
    for (std::size_t i = 1; i < rail.cuts.size(); ++i) {
      segments.push_back(segment(*rail.track, rail.cuts[i - 1], rail.cuts[i]));
    }
  }
  return rails;
}

}  // namespace bve5
