#include "contacts.hpp"

#include <atomic>

namespace wayside::paving {

double nearest_share(Vec2d point, Vec2d from, Vec2d to) {
  const Vec2d way = to - from;
  return dot(way, way) > 0 ? std::clamp(dot(point - from, way) / dot(way, way), 0.0, 1.0) : 0;
}

std::optional<Vec2d> crossing_shares(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
  const double turn = cross(b - a, d - c);
  if (std::abs(turn) < 1e-9) return std::nullopt;
  const Vec2d shares = Vec2d{cross(c - a, d - c), cross(c - a, b - a)} / turn;
  constexpr double half = 0.5 + 1e-9;
  return std::abs(shares.x - 0.5) <= half && std::abs(shares.y - 0.5) <= half ? std::optional(shares) : std::nullopt;
}

bool Contact::separate(const Network& network) const {
  if (network.has_heights) return std::abs(first.point.at.y - second.point.at.y) >= one_level;
  return first.point.ahead != second.point.ahead && !first.at_end && !second.at_end;
}

Segments::Segments(const Network& network) : network_(network) {
  for (std::uint32_t w = 0; w < network.ways.size(); ++w) {
    const Way& way = network.ways[w];
    along_.push_back(way.distances());
    widest_half_ = std::max(widest_half_, way.half);
    for (std::uint32_t i = 0; i + 1 < way.points.size(); ++i) {
      const Segment segment{w, i, plan(way.points[i].at), plan(way.points[i + 1].at)};
      if (segment.from == segment.to) continue;
      buckets_.add(static_cast<std::uint32_t>(segments_.size()), segment.from, segment.to, {});
      segments_.push_back(segment);
    }
  }
  buckets_.close();
}

Place Segments::place(const Segment& segment, double share) const {
  const std::vector<double>& along = along_[segment.way];
  const Point& from = network_.ways[segment.way].points[segment.index];
  const Point& to = network_.ways[segment.way].points[segment.index + 1];
  const double distance = mix(along[segment.index], along[segment.index + 1], share);
  return {segment.way,
          distance,
          {mix(from.at, to.at, share), from.roll, from.ahead},
          unit(segment.to - segment.from),
          std::min(distance, along.back() - distance) <= 2 * touching};
}

std::vector<Place> Segments::around(Vec2d point, double reach) const {
  std::vector<Place> places;
  for (const std::uint32_t i : buckets_.find(point, point, {reach, reach})) {
    const Segment& segment = segments_[i];
    const double share = nearest_share(point, segment.from, segment.to);
    if (length(mix(segment.from, segment.to, share) - point) <= reach) places.push_back(place(segment, share));
  }
  return places;
}

void Segments::add_contacts(const Segment& a, const Segment& b, std::vector<Contact>& found) const {
  const auto apart = [&](double Vec2d::* axis) {
    const double reach = (std::abs(a.to.*axis - a.from.*axis) + std::abs(b.to.*axis - b.from.*axis)) / 2 + 2 * touching;
    return std::abs(a.from.*axis + a.to.*axis - b.from.*axis - b.to.*axis) / 2 > reach;
  };
  if (apart(&Vec2d::x) || apart(&Vec2d::y)) return;
  const auto node_at = [&](const Place& end) {
    const Way& way = network_.ways[end.way];
    return end.distance < length_of(end.way) / 2 ? way.start : way.end;
  };
  const auto add = [&](double on_a, double on_b) {
    const Vec2d gap = mix(a.from, a.to, on_a) - mix(b.from, b.to, on_b);
    if (dot(gap, gap) > touching * touching) return;
    const Contact contact{place(a, on_a), place(b, on_b)};
    const auto& [first, second] = contact;
    if (a.way == b.way && std::abs(first.distance - second.distance) <= 6 * touching) return;
    if (first.at_end && second.at_end && node_at(first) == node_at(second)) return;
    found.push_back(contact);
  };
  const std::size_t before = found.size();
  for (const double end : {0.0, 1.0}) {
    add(end, nearest_share(mix(a.from, a.to, end), b.from, b.to));
    add(nearest_share(mix(b.from, b.to, end), a.from, a.to), end);
  }
  if (found.size() > before) return;
  if (const auto shares = crossing_shares(a.from, a.to, b.from, b.to)) add(shares->x, shares->y);
}

std::vector<Contact> Segments::contacts(v1::IHost& host) const {
  constexpr std::size_t usual = 1024;  // More than a junction puts into one bucket at the shortest `step`.
  host.check_limit(Limit::samples, buckets_.pairs_beyond(usual), "pairs of road segments that lie close together")
      .value();
  // Each becomes a junction, which has at least this many vertices.
  constexpr std::uint64_t vertices_each = 100;
  constexpr std::size_t batch = 512;
  std::vector<std::vector<Contact>> batches((segments_.size() + batch - 1) / batch);
  std::atomic<std::uint64_t> count = 0;
  const std::uint64_t most = host.limit(Limit::vertices) / vertices_each;
  run_stage(host, {"crossings", 0, 0}, batches.size(), [&](std::size_t first) {
    std::vector<Contact>& found = batches[first];
    for (std::size_t i = first * batch; i < std::min((first + 1) * batch, segments_.size()); ++i) {
      if (i % 16 == 0) host.check_cancelled().value();
      const std::size_t before = found.size();
      for (const std::uint32_t other : buckets_.find(segments_[i].from, segments_[i].to, {touching, touching})) {
        if (other > i) add_contacts(segments_[i], segments_[other], found);
      }
      if (found.size() > before) count += found.size() - before;
      if (count > most) {
        refuse("the roads touch or cross in over " + std::to_string(most) +
               " places, which is more than limits.vertices has room for");
      }
    }
  });
  std::vector<Contact> all;
  for (const std::vector<Contact>& some : batches) all.insert(all.end(), some.begin(), some.end());
  return all;
}

std::vector<Contact> overpasses(const Network& network, std::span<const Contact> contacts) {
  const auto level = [&](const Place& place) {
    if (network.has_heights) return place.point.at.y;
    return place.point.ahead == Bed::bridge ? 1.0 : place.point.ahead == Bed::tunnel ? -1.0 : 0.0;
  };
  std::vector<Contact> found;
  for (Contact contact : contacts) {
    if (!contact.separate(network)) continue;
    if (level(contact.first) < level(contact.second)) std::swap(contact.first, contact.second);
    const bool again = !found.empty() && found.back().first.way == contact.first.way &&
                       found.back().second.way == contact.second.way &&
                       std::abs(found.back().first.distance - contact.first.distance) < 1;
    if (!again) found.push_back(contact);
  }
  return found;
}

double overpass_reach(const Network& network, const Contact& overpass, double room) {
  const auto& [upper, lower] = overpass;
  const double sine = std::max(std::abs(cross(upper.heading, lower.heading)), 0.2);
  const double cosine = std::abs(dot(upper.heading, lower.heading));
  return (network.ways[lower.way].half + room + network.ways[upper.way].half * cosine) / sine;
}

}  // namespace wayside::paving
