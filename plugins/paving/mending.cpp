#include "mending.hpp"

namespace wayside::paving {

namespace {

constexpr double shortest_way = 0.25;

/// A change of height fades out along the way, so that it leaves no step.
void move_end(Way& way, bool last, Vec3d to) {
  constexpr double added_grade = 0.04;
  Point& end = last ? way.points.back() : way.points.front();
  const double lift = to.y - end.at.y;
  const std::vector<double> along = way.distances();
  const double fade = std::min(std::abs(lift) / added_grade, along.back());
  for (std::size_t i = 0; i < along.size() && fade > 0; ++i) {
    way.points[i].at.y += lift * std::max(0.0, 1 - (last ? along.back() - along[i] : along[i]) / fade);
  }
  end.at = to;
}

/// Brings the ends at each node to one point. Where a curve cuts a corner, that lies beside the node.
void close_gaps(Network& network) {
  for (const std::vector<WayEnd>& ends : network.arms()) {
    Vec3d meeting;
    double gap = 0;
    for (const WayEnd end : ends) {
      meeting = meeting + network.point(end).at / static_cast<double>(ends.size());
      gap = std::max(gap, length(network.point(end).at - network.point(ends.front()).at));
    }
    if (gap == 0) continue;
    network.changed = network.changed || gap >= 1e-3;
    for (const WayEnd end : ends) move_end(network.ways[end.way], end.last, meeting);
  }
}

void merge_nodes(Network& network, Groups& same) {
  for (Way& way : network.ways) {
    way.start = same.find(way.start);
    way.end = same.find(way.end);
  }
}

/// The two nodes of a way that is dropped become one. `findings` may be null.
void drop_empty(Network& network, Findings* findings) {
  for (std::size_t dropped = 1; dropped > 0;) {
    close_gaps(network);
    Groups same(network.nodes.size());
    dropped = std::erase_if(network.ways, [&](const Way& way) {
      const auto leaves = [&](const Point& point) { return length(plan(point.at - way.points[0].at)) >= shortest_way; };
      if (std::any_of(way.points.begin(), way.points.end(), leaves)) return false;
      same.join(way.start, way.end);
      network.changed = true;
      if (findings != nullptr) {
        findings->add("no_length", Severity::warning, way.points[0].at, way.name() + " has no length, and is left out");
      }
      return true;
    });
    merge_nodes(network, same);
  }
}

struct Cut {
  double distance;
  std::uint32_t node;
};

/// A line that turns straight back repeats itself, which shows only once it is cut there.
void cut_at_reversals(const Way& way, std::vector<Vec3d>& nodes, std::vector<Cut>& cuts) {
  Vec2d before;
  double along = 0;
  for (std::size_t i = 0; i + 1 < way.points.size(); ++i) {
    const Vec2d ahead = plan(way.points[i + 1].at - way.points[i].at);
    const double shorter = std::min(length(before), length(ahead));
    const bool back =
        dot(unit(before), unit(ahead)) < -0.9 && std::abs(cross(unit(before), unit(ahead))) * shorter <= touching;
    if (back && shorter >= shortest_way) {
      cuts.push_back({along, static_cast<std::uint32_t>(nodes.size())});
      nodes.push_back(way.points[i].at);
    }
    if (length(ahead) > 0) before = ahead;
    along += length(ahead);
  }
}

/// Puts a node at each contact on one level and each reversal, and cuts the ways there. Returns whether there was any.
bool cut_at(std::span<const Contact> contacts, Network& network) {
  std::vector<std::vector<Cut>> cuts(network.ways.size());
  const std::size_t old_nodes = network.nodes.size();
  for (const Contact& contact : contacts) {
    if (contact.separate(network)) continue;
    for (const Place& place : {contact.first, contact.second}) {
      cuts[place.way].push_back({place.distance, static_cast<std::uint32_t>(network.nodes.size())});
    }
    network.nodes.push_back(mix(contact.first.point.at, contact.second.point.at, 0.5));
  }
  for (std::size_t w = 0; w < cuts.size(); ++w) cut_at_reversals(network.ways[w], network.nodes, cuts[w]);
  if (network.nodes.size() == old_nodes) return false;

  std::vector<Way> parts;
  for (std::size_t w = 0; w < cuts.size(); ++w) {
    const Way& way = network.ways[w];
    if (cuts[w].empty()) {
      parts.push_back(way);
      continue;
    }
    const std::vector<double> along = way.distances();
    std::stable_sort(cuts[w].begin(), cuts[w].end(), [](Cut a, Cut b) { return a.distance < b.distance; });
    cuts[w].push_back({along.back(), way.end});
    Cut from{0, way.start};
    for (const Cut to : cuts[w]) {
      parts.push_back({from.node, to.node, way.road_template, way.half, way.source,
                       way.stretch(along, from.distance, std::max(from.distance, to.distance))});
      from = to;
    }
  }
  network.ways = std::move(parts);
  network.changed = true;
  // Cuts at one place have left ways of no length between them.
  drop_empty(network, nullptr);
  return true;
}

bool same_line(const Way& a, const Way& b) {
  constexpr int samples = 32;
  constexpr double tolerance = 0.5;
  const std::vector<double> along_a = a.distances();
  const std::vector<double> along_b = b.distances();
  const auto follows = [&](bool backwards) {
    for (int i = 0; i <= samples; ++i) {
      const double share = 1.0 * i / samples;
      const Vec3d apart = point_along(a, along_a, along_a.back() * share).at -
                          point_along(b, along_b, along_b.back() * (backwards ? 1 - share : share)).at;
      if (length(plan(apart)) > tolerance || std::abs(apart.y) >= one_level) return false;
    }
    return true;
  };
  return follows(false) || follows(true);
}

/// Of two ways on one line, a structure stays, or else the wider, or else the earlier.
void drop_repeats(Network& network, Findings& findings) {
  const auto rank = [](const Way& way) { return std::pair(way.points.front().ahead != Bed::ground, way.half); };
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::size_t>> between;
  std::vector<Way> kept;
  std::optional<std::pair<std::size_t, std::uint32_t>> reported_up_to;  // An edge and a node.
  for (Way& way : network.ways) {
    std::vector<std::size_t>& rivals = between[std::minmax(way.start, way.end)];
    const auto twin = std::find_if(rivals.begin(), rivals.end(), [&](auto i) { return same_line(kept[i], way); });
    if (twin == rivals.end()) {
      rivals.push_back(kept.size());
      kept.push_back(std::move(way));
      continue;
    }
    network.changed = true;
    const bool goes_on = reported_up_to == std::pair(way.source, way.start);
    reported_up_to = {way.source, way.end};
    if (!goes_on) {
      const std::string other = kept[*twin].source == way.source ? "itself" : kept[*twin].name();
      findings.add("repeated", Severity::warning, mix(way.points[0].at, way.points[1].at, 0.5),
                   way.name() + " repeats " + other + "; that stretch is built once");
    }
    if (rank(way) > rank(kept[*twin])) kept[*twin] = std::move(way);
  }
  network.ways = std::move(kept);
}

/// Undoes the cuts, at nodes from `first_new` on, that have not become junctions.
void rejoin(Network& network, std::size_t first_new) {
  const auto arms = network.arms();
  const auto follower = [&](const Way& way) -> Way* {
    if (way.end < first_new || arms[way.end].size() != 2) return nullptr;
    for (const WayEnd arm : arms[way.end]) {
      Way& next = network.ways[arm.way];
      if (!arm.last && &next != &way && !next.points.empty() && next.road_template == way.road_template) return &next;
    }
    return nullptr;
  };
  for (Way& way : network.ways) {
    if (way.points.empty()) continue;
    while (Way* next = follower(way)) {
      way.points.pop_back();
      way.points.insert(way.points.end(), next->points.begin(), next->points.end());
      way.end = next->end;
      next->points.clear();
    }
  }
  std::erase_if(network.ways, [](const Way& way) { return way.points.empty(); });
}

void report_crossings(const Network& network, std::size_t first_new, Findings& findings) {
  const auto arms = network.arms();
  for (std::size_t node = first_new; node < arms.size(); ++node) {
    if (arms[node].size() < 4) continue;
    const Way& first = network.ways[arms[node].front().way];
    const Way& last = network.ways[arms[node].back().way];
    findings.add("crossing", Severity::warning, network.point(arms[node].front()).at,
                 first.name() + " crosses " + (first.source == last.source ? "itself" : last.name()) +
                     " with no node; a junction is built there");
  }
}

/// The nearest centre line whose carriageway a dead end touches.
std::optional<Place> road_under(const Network& network, const Segments& segments, WayEnd end) {
  const Way& way = network.ways[end.way];
  const Place tip{.point = network.point(end), .at_end = true};
  const std::uint32_t root = end.last ? way.start : way.end;
  const Vec2d heading = unit(plan(network.departure(end, way.half)));
  std::optional<Place> best;
  double least = Box::unbounded;
  for (const Place& place : segments.around(plan(tip.point.at), segments.widest_half() + way.half)) {
    const Way& other = network.ways[place.way];
    const double gap = length(plan(place.point.at - tip.point.at));
    // A stub that has not yet left the junction where it starts is no loose end.
    const bool stub =
        (other.start == root || other.end == root) && segments.length_of(end.way) < 4 * (other.half + way.half);
    const bool off_level =
        network.has_heights ? Contact{tip, place}.separate(network) : place.point.ahead != Bed::ground && !place.at_end;
    const bool alongside = gap > other.half && !place.at_end && std::abs(cross(heading, place.heading)) < 0.25;
    if (place.way == end.way || stub || off_level || alongside || gap > other.half + way.half || gap >= least) continue;
    least = gap;
    best = place;
  }
  return best;
}

/// Leads each dead end that touches another carriageway to its centre line. Returns whether there was any.
bool lead_loose_ends(Network& network, const Segments& segments, Findings& findings) {
  const auto arms = network.arms();
  std::vector<bool> reached(arms.size());
  std::vector<std::pair<WayEnd, Vec3d>> moves;
  for (std::size_t node = 0; node < arms.size(); ++node) {
    if (arms[node].size() != 1 || reached[node]) continue;
    const WayEnd end = arms[node].front();
    const auto place = road_under(network, segments, end);
    if (!place) continue;
    const Way& other = network.ways[place->way];
    Vec3d goal = place->point.at;
    const double beyond = segments.length_of(place->way) - place->distance;
    if (std::min(place->distance, beyond) < other.half) {
      const bool last = beyond < place->distance;
      goal = network.point({place->way, last}).at;
      reached[last ? other.end : other.start] = true;
    }
    moves.emplace_back(end, goal);
    findings.add("loose_end", Severity::note, goal,
                 network.ways[end.way].name() + " ends on " + other.name() + " with no node; they are joined");
  }
  for (const auto& [end, goal] : moves) {
    Way& way = network.ways[end.way];
    // The last stretch swings across, so that the road does not turn sharply on the other.
    const std::vector<double> along = way.distances();
    const double swing = std::min(3 * length(plan(goal - network.point(end).at)) + 1, along.back() / 2);
    const Point tip = network.point(end);
    way.points = end.last ? way.stretch(along, 0, along.back() - swing) : way.stretch(along, swing, along.back());
    way.points.insert(end.last ? way.points.end() : way.points.begin(), tip);
    move_end(way, end.last, goal);
    network.changed = true;
  }
  return !moves.empty();
}

/// Leaves out the nodes that no way uses, and puts the others where their ways meet.
void renumber_nodes(Network& network) {
  const auto arms = network.arms();
  network.nodes.clear();
  for (const std::vector<WayEnd>& ends : arms) {
    for (const WayEnd end : ends) {
      Way& way = network.ways[end.way];
      (end.last ? way.end : way.start) = static_cast<std::uint32_t>(network.nodes.size());
    }
    if (!ends.empty()) network.nodes.push_back(network.point(ends.front()).at);
  }
}

}  // namespace

std::vector<Contact> mend(v1::IHost& host, Network& network, Findings& findings) {
  // Mending moves lines a little, which can make new contacts. Any that outlast the rounds show as overlaps.
  constexpr int rounds = 6;
  const std::size_t first_new = network.nodes.size();
  drop_empty(network, &findings);
  drop_repeats(network, findings);
  std::vector<Contact> contacts;
  for (int round = 0;; ++round) {
    const Segments segments(network);
    contacts = segments.contacts(host);
    if (round == rounds) break;
    if (!cut_at(contacts, network) && !lead_loose_ends(network, segments, findings)) break;
    drop_empty(network, nullptr);
    drop_repeats(network, findings);
    rejoin(network, first_new);
  }
  report_crossings(network, first_new, findings);
  if (network.changed) renumber_nodes(network);
  return contacts;
}

}  // namespace wayside::paving
