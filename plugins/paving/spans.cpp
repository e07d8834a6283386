#include "fitting.hpp"

namespace wayside::paving {

namespace {

/// Gives `bed` to each run of segments on the ground that `suit` it, if any of them `needs` it. Both take a point.
template <class Needs, class Suits>
void claim_runs(Way& way, Bed bed, const Needs& needs, const Suits& suits) {
  const std::size_t segments = way.points.size() - 1;
  for (std::size_t from = 0; from < segments; ++from) {
    std::size_t to = from;
    bool needed = false;
    for (; to < segments && way.points[to].ahead == Bed::ground; ++to) {
      const bool must = needs(to) || needs(to + 1);
      if (!must && !(suits(to) && suits(to + 1))) break;
      needed = needed || must;
    }
    for (; from < to; ++from) way.points[from].ahead = needed ? bed : Bed::ground;
  }
}

/// Nobody ends a bridge or a tunnel only to begin the next a few metres on.
void close_short_gaps(Way& way) {
  constexpr double shortest_gap = 20;
  const std::vector<double> along = way.distances();
  std::optional<std::size_t> last;
  for (std::size_t i = 0; i + 1 < way.points.size(); ++i) {
    const Bed bed = way.points[i].ahead;
    if (bed == Bed::ground) continue;
    if (last && way.points[*last].ahead == bed && along[i] - along[*last + 1] < shortest_gap) {
      for (std::size_t k = *last; k < i; ++k) way.points[k].ahead = bed;
    }
    last = i;
  }
}

}  // namespace

void add_structures(Network& network, const Site& site) {
  constexpr double abutment_height = 4;
  const Settings& settings = site.settings();
  for (Way& way : network.ways) {
    const auto ground = [&](std::size_t i) { return site.height(plan(way.points[i].at)); };
    const auto fill = [&](std::size_t i) { return way.points[i].at.y - ground(i); };
    if (settings.bridges) {
      claim_runs(
          way, Bed::bridge,
          [&](std::size_t i) { return !(ground(i) >= settings.sea_level) || fill(i) > settings.bridge_height(); },
          [&](std::size_t i) { return fill(i) > abutment_height; });
    }
    claim_runs(
        way, Bed::tunnel, [&](std::size_t i) { return -fill(i) > settings.tunnel_depth(); },
        [&](std::size_t i) { return -fill(i) > tunnel_height; });
    close_short_gaps(way);
  }
}

void bridge_overpasses(Network& network, std::span<const Contact> contacts, Findings& findings) {
  for (const Contact& overpass : overpasses(network, contacts)) {
    const auto& [upper, lower] = overpass;
    Way& way = network.ways[upper.way];
    const double gap = upper.point.at.y - lower.point.at.y;
    const std::string passes =
        way.name() + " passes " + spell(std::round(gap * 10) / 10) + " m over " + network.ways[lower.way].name();
    const bool tunnel = lower.point.ahead == Bed::tunnel;
    if (const double needed = tunnel ? tunnel_height : headroom + deck_depth; gap < needed) {
      findings.add("low_clearance", Severity::warning, upper.point.at, passes + ", and needs " + spell(needed) + " m");
    }
    const std::vector<double> along = way.distances();
    if (tunnel || point_along(way, along, upper.distance).ahead != Bed::ground) continue;
    findings.add("crossing", Severity::note, upper.point.at, passes + " on no structure; a bridge is built there");
    // The bridge leaves room for the ends of its embankments.
    const double reach = overpass_reach(network, overpass, 3 + gap);
    const std::array ends{0.0, std::max(upper.distance - reach, 0.0), std::min(upper.distance + reach, along.back()),
                          along.back()};
    std::vector<Point> points;
    for (std::size_t part = 0; part < 3; ++part) {
      if (ends[part] == ends[part + 1]) continue;
      if (!points.empty()) points.pop_back();
      for (Point point : way.stretch(along, ends[part], ends[part + 1])) {
        if (part == 1 && point.ahead == Bed::ground) point.ahead = Bed::bridge;
        points.push_back(point);
      }
    }
    way.points = std::move(points);
    network.changed = true;
  }
}

}  // namespace wayside::paving
