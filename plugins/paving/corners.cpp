#include "corners.hpp"

namespace wayside::paving {

namespace {

using Outcome = Trace::Outcome;

/// The corners round one piece of land, in their order.
using Ring = std::vector<Corner>;

constexpr double shortest_kerb = 0.05;
constexpr std::size_t most_halves = 200;

/// Rises as a heading turns right from east, through one turn.
double bearing_order(Vec2d heading) { return heading.y >= 0 ? 1 - heading.x : 3 + heading.x; }

std::vector<Ring> find_rings(const std::vector<Road>& roads) {
  // Half 2 * n is the right of road n, and the next is its left.
  const auto half = [&](std::uint32_t number) { return Half(roads, number / 2, number % 2 == 1); };
  const auto joint = [&](std::uint32_t number) { return roads[number / 2].joints[number % 2]; };
  std::vector<std::tuple<std::uint32_t, double, std::uint32_t>> leaving;
  leaving.reserve(2 * roads.size());
  for (std::uint32_t i = 0; i < 2 * roads.size(); ++i)
    leaving.emplace_back(joint(i), bearing_order(half(i)[0].heading), i);
  std::sort(leaving.begin(), leaving.end());

  std::vector<std::uint32_t> next(leaving.size());
  for (std::size_t first = 0, end = 0; first < leaving.size(); first = end) {
    while (end < leaving.size() && std::get<0>(leaving[end]) == std::get<0>(leaving[first])) ++end;
    for (std::size_t i = first; i < end; ++i) {
      next[std::get<2>(leaving[i]) ^ 1U] = std::get<2>(leaving[i == first ? end - 1 : i - 1]);
    }
  }
  std::vector<Ring> rings;
  std::vector<bool> taken(next.size());
  for (std::uint32_t first = 0; first < next.size(); ++first) {
    if (taken[first]) continue;
    Ring& ring = rings.emplace_back();
    for (std::uint32_t i = first; !taken[i]; i = next[i]) {
      taken[i] = true;
      ring.push_back({{half(i), half(next[i])}});
    }
  }
  return rings;
}

double least_radius(const Corner& corner, const Settings& settings) {
  return settings.least_corner_radius(2 *
                                      std::min(corner.halves.front().road().half, corner.halves.back().road().half));
}

/// Even a corner that needs none of its roads takes a little, to have an area.
Trace trace_corner(const Corner& corner, double radius, const Settings& settings) {
  if (corner.halves.size() > most_halves) return {};
  Trace trace = trace_kerb(corner.halves, radius, settings);
  if (trace.outcome != Outcome::found) return trace;
  trace.back = std::max(trace.back, std::min(0.5, corner.halves.front().road().size() / 3));
  trace.ahead = std::max(trace.ahead, std::min(0.5, corner.halves.back().road().size() / 3));
  return trace;
}

/// How much of the half between two corners neither takes.
double kerb_left(const Corner& first, const Corner& second) {
  if (first.trace.outcome == Outcome::last_too_short || second.trace.outcome == Outcome::first_too_short) return -1;
  return first.halves.back().road().size() - first.trace.ahead - second.trace.back - shortest_kerb;
}

void merge_crowded(v1::IHost& host, Ring& ring, const Settings& settings) {
  const auto absorb = [&](Corner& first, const Corner& second) {
    host.check_cancelled().value();
    first.halves.insert(first.halves.end(), second.halves.begin() + 1, second.halves.end());
    first.trace = trace_corner(first, least_radius(first, settings), settings);
  };
  Ring merged;
  const auto settle = [&] {
    while (merged.size() > 1 && kerb_left(merged[merged.size() - 2], merged.back()) < 0) {
      absorb(merged[merged.size() - 2], merged.back());
      merged.pop_back();
    }
  };
  for (Corner& corner : ring) {
    merged.push_back(std::move(corner));
    settle();
  }
  while (merged.size() > 1 && kerb_left(merged.back(), merged.front()) < 0) {
    absorb(merged.back(), merged.front());
    merged.erase(merged.begin());
    settle();
  }
  if (merged.size() == 1 && kerb_left(merged.front(), merged.front()) < 0) {
    merged.front().halves.pop_back();
    merged.front().closed = true;
  }
  ring = std::move(merged);
}

/// Takes the widest radius that fits the room, and does not draw a sharp corner far out along its roads.
void widen(Corner& corner, Vec2d room, const Settings& settings) {
  if (corner.closed || !corner.trace.has_fillet) return;
  const double most_back = corner.trace.back + std::min(room.x, 1.5 * settings.corner_radius);
  const double most_ahead = corner.trace.ahead + std::min(room.y, 1.5 * settings.corner_radius);
  for (const double share : {1.0, 0.7, 0.5, 0.35, 0.25}) {
    const double radius = share * settings.corner_radius;
    if (radius <= least_radius(corner, settings)) return;
    Trace wider = trace_corner(corner, radius, settings);
    if (wider.outcome != Outcome::found || wider.back > most_back || wider.ahead > most_ahead) continue;
    corner.trace = std::move(wider);
    return;
  }
}

}  // namespace

Stretch Corner::within(std::size_t k) const {
  const Half& half = halves[k];
  const auto section = [&](double along) { return half.index(half.road().nearest_section(half.distance(along))); };
  if (!closed && k == 0) return {section(half.road().size() - trace.back), half.count() - 1};
  if (!closed && k + 1 == halves.size()) return {0, section(trace.ahead)};
  return {0, half.count() - 1};
}

std::vector<Corner> find_corners(v1::IHost& host, const std::vector<Road>& roads, const Settings& settings) {
  constexpr Stage stage{"junctions", 0.05, 0.05};
  std::vector<Ring> rings = find_rings(roads);
  std::vector<Corner*> all;
  for (Ring& ring : rings) {
    for (Corner& corner : ring) all.push_back(&corner);
  }
  run_batches(host, stage, all.size(),
              [&](std::size_t i) { all[i]->trace = trace_corner(*all[i], least_radius(*all[i], settings), settings); });
  run_batches(host, stage, rings.size(), [&](std::size_t i) { merge_crowded(host, rings[i], settings); });

  std::vector<Vec2d> rooms;  // Two corners share what is left between them.
  std::vector<Corner> corners;
  for (Ring& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Corner& before = ring[(i + ring.size() - 1) % ring.size()];
      rooms.push_back(Vec2d{kerb_left(before, ring[i]), kerb_left(ring[i], ring[(i + 1) % ring.size()])} / 2.0);
    }
    std::move(ring.begin(), ring.end(), std::back_inserter(corners));
  }
  run_batches(host, stage, corners.size(), [&](std::size_t i) { widen(corners[i], rooms[i], settings); });
  return corners;
}

}  // namespace wayside::paving
