#include "network.hpp"

namespace wayside::routes {

namespace {

// In metres of road.
constexpr double junction_cost = 60;
constexpr double corner_cost = 400;  // Of a sharp turn where a road ends at a place and the next begins.

Vec3d point_of(const Station& station) { return {station.pose.at.x, station.height, station.pose.at.y}; }

}  // namespace

Network::Network(Ground& ground, const Settings& settings, Occupancy& taken, Vec2d place)
    : ground_(ground), settings_(settings), rules_(settings, for_search), taken_(taken), first_place_(place) {}

template <class Visit>
void Network::each_anchor(Vec2d place, double reach, const Visit& visit) const {
  for (std::size_t r = 0; r < roads_.size(); ++r) {
    const Box& box = roads_[r].box;
    const Vec2d closest{std::clamp(place.x, box.min.x, box.max.x), std::clamp(place.y, box.min.z, box.max.z)};
    if (length(closest - place) > reach) continue;
    // A later road's first station is one of the road that it leaves.
    for (std::size_t i = r == 0 ? 0 : 1; i < roads_[r].line.size(); ++i) {
      const Station& station = roads_[r].line[i];
      if (station.way == Way::open && length(station.pose.at - place) <= reach) visit(Anchor{r, i});
    }
  }
}

Network::Anchor Network::nearest(Vec2d point) const {
  Anchor best;
  for (const Road& road : roads_) {
    const Anchor end{static_cast<std::size_t>(&road - roads_.data()), road.line.size() - 1};
    if (length(at(end).pose.at - point) < length(at(best).pose.at - point)) best = end;
  }
  each_anchor(point, length(at(best).pose.at - point), [&](Anchor anchor) {
    if (length(at(anchor).pose.at - point) < length(at(best).pose.at - point)) best = anchor;
  });
  return best;
}

/// A junction keeps away from bridges, tunnels and other nodes.
bool Network::has_room(Anchor anchor) const {
  const Road& road = roads_[anchor.road];
  const Station& station = at(anchor);
  for (const std::size_t direction : {std::size_t{1}, SIZE_MAX}) {
    for (std::size_t i = anchor.station + direction; i < road.line.size(); i += direction) {
      const double distance = length(road.line[i].pose.at - station.pose.at);
      if (distance > 2 * settings_.apart) break;
      if (road.nodes.contains(i) && !road.nodes.contains(anchor.station)) return false;
      if (road.line[i].way != Way::open && distance < settings_.apart + settings_.spacing) return false;
    }
  }
  return true;
}

bool Network::parts_from_arms(Anchor anchor, Vec2d heading) const {
  constexpr double sharpest = 0.5;  // The cosine of the angle between two arms.
  const auto node = roads_[anchor.road].nodes.find(anchor.station);
  if (node == roads_[anchor.road].nodes.end()) return std::abs(dot(heading, at(anchor).pose.heading)) <= sharpest;
  return std::ranges::all_of(arms_[node->second], [&](Vec2d arm) { return dot(arm, heading) <= sharpest; });
}

std::optional<Line> Network::stub(const Station& from, Vec2d to, double grade) const {
  const Pose pose{from.pose.at, unit(to - from.pose.at)};
  const Arc straight(pose, to);
  const std::size_t steps = straight.steps(settings_.spacing);
  Line line{{.pose = pose, .spot = from.spot, .height = from.height, .pinned = true}};
  for (std::size_t step = 1; step <= steps; ++step) {
    Station station{straight.pose(step, steps)};
    station.spot = ground_.at(station.pose.at);
    station.along = length(station.pose.at - pose.at);
    station.height = from.height + grade * station.along;
    const Band band = Rules(settings_, for_grading).band(station);
    if (band.empty() || band.nearest(station.height) != station.height) return std::nullopt;
    station.pinned = true;
    line.push_back(station);
  }
  return line;
}

Network::Branches Network::branches(Vec2d place, double reach) const {
  Branches found;
  if (roads_.empty()) {
    constexpr int headings = 32;
    Station station{{first_place_, unit(place - first_place_)}, ground_.at(first_place_)};
    station.height = rules_.natural(station.spot);
    station.hold = rules_.hold(station.spot);
    for (int i = 0; i < headings; ++i) {
      found.starts.push_back({{station}});
      station.pose.heading = unit(turned(station.pose.heading, turn_of(0.0985)));
    }
    found.anchors.resize(headings);
    return found;
  }
  const auto offer = [&](Anchor anchor, Vec2d heading, double grade, double cost) {
    const Vec2d end = at(anchor).pose.at + heading * (1.1 * settings_.apart);
    if (!parts_from_arms(anchor, heading) || taken_.crowds(end)) return;
    const auto line = stub(at(anchor), end, grade);
    if (!line) return;
    const Station& last = line->back();
    const double offset = last.height - rules_.natural(last.spot);
    found.starts.push_back({*line, cost + last.along * rules_.open_cost(grade, offset, last.cross_slope())});
    found.anchors.push_back(anchor);
  };
  each_anchor(place, reach, [&](Anchor anchor) {
    const Road& road = roads_[anchor.road];
    const Station& station = at(anchor);
    const auto node = road.nodes.find(anchor.station);
    if (node == road.nodes.end() && anchor.station % 2 != 0) return;
    const Station& beside = road.line[anchor.station == 0 ? 1 : anchor.station - 1];
    const double run = length(station.pose.at - beside.pose.at);
    const Vec2d slope = incline(anchor);
    const bool dead_end = node != road.nodes.end() && arms_[node->second].size() == 1;
    if (dead_end) {
      const Vec2d onwards = -arms_[node->second].front();
      offer(anchor, onwards, std::clamp(dot(slope, onwards), -rules_.grade(), rules_.grade()), 0);
    }
    if (!has_room(anchor)) return;
    // A junction is best on a level straight.
    const double curvature = std::abs(cross(station.pose.heading, beside.pose.heading)) / run;
    const double awkwardness = rules_.bend_cost(curvature) + rules_.grade_weight() * dot(slope, slope);
    for (const double side : {1, -1}) {
      offer(anchor, right_of(station.pose.heading) * side, 0,
            dead_end ? corner_cost : junction_cost * (1 + awkwardness));
    }
  });
  return found;
}

Network::Branches Network::spurs(Vec2d place) const {
  std::vector<Anchor> anchors;
  const auto distance = [&](Anchor anchor) { return length(at(anchor).pose.at - place); };
  each_anchor(place, 3 * settings_.apart, [&](Anchor anchor) { anchors.push_back(anchor); });
  std::ranges::stable_sort(anchors, {}, distance);
  Branches found;
  for (const Anchor anchor : anchors) {
    if (!has_room(anchor) || !parts_from_arms(anchor, unit(place - at(anchor).pose.at))) continue;
    const double rise = rules_.natural(ground_.at(place)) - at(anchor).height;
    const double grade = std::clamp(rise / distance(anchor), -rules_.grade() / 2, rules_.grade() / 2);
    const auto line = stub(at(anchor), place, grade);
    const auto crowded = [&](const Station& each) {
      return each.along > 1.5 * settings_.apart && taken_.crowds(each.pose.at);
    };
    if (!line || std::ranges::any_of(*line, crowded)) continue;
    found.starts.push_back({*line, distance(anchor)});
    found.anchors.push_back(anchor);
  }
  return found;
}

Vec2d Network::incline(Anchor anchor) const {
  const Station& beside = at({anchor.road, anchor.station == 0 ? 1 : anchor.station - 1});
  const Vec2d way = at(anchor).pose.at - beside.pose.at;
  return way * ((at(anchor).height - beside.height) / dot(way, way));
}

std::uint32_t Network::node_at(Anchor anchor) {
  Road& road = roads_[anchor.road];
  const auto [entry, is_new] = road.nodes.try_emplace(anchor.station, static_cast<std::uint32_t>(arms_.size()));
  if (is_new) {
    std::vector<Vec2d>& arms = arms_.emplace_back();
    if (anchor.station > 0) arms.push_back(-at(anchor).pose.heading);
    if (anchor.station + 1 < road.line.size()) arms.push_back(at(anchor).pose.heading);
  }
  return entry->second;
}

Vec2d Network::add_node(Anchor anchor) {
  for (const auto& [station, node] : roads_[anchor.road].nodes) {
    const Vec2d other = at({anchor.road, station}).pose.at;
    if (length(other - at(anchor).pose.at) < settings_.margin) return other;
  }
  node_at(anchor);
  return at(anchor).pose.at;
}

void Network::add(Anchor from, Line line) {
  Road road{std::move(line)};
  for (const Station& station : road.line) {
    road.box.add(point_of(station));
    taken_.add(station);
  }
  if (has_roads()) {
    // With no earthworks, a tilted kerb could dip into the ground.
    if (settings_.earthworks) road.roll = cross(road.line.front().pose.heading, incline(from));
    road.nodes[0] = node_at(from);
    arms_[road.nodes[0]].push_back(road.line.front().pose.heading);
  }
  roads_.push_back(std::move(road));
  node_at({roads_.size() - 1, 0});
  node_at({roads_.size() - 1, roads_.back().line.size() - 1});
}

void Network::write(Plan& plan) const {
  auto& [data, spans, crossfall] = plan;
  const auto first_node = static_cast<std::uint32_t>(data.nodes.size());
  data.nodes.resize(first_node + arms_.size());
  for (const Road& road : roads_) {
    for (auto start = road.nodes.begin(), end = std::next(start); end != road.nodes.end(); start = end++) {
      const auto line = std::span(road.line).subspan(start->first, end->first - start->first + 1);
      const auto edge = static_cast<std::uint32_t>(data.edges.size());
      std::vector<Vec3d> points;
      for (std::uint32_t i = 0; i < line.size(); ++i) {
        points.push_back(point_of(line[i]));
        crossfall.push_back(road.roll * std::clamp(2 - line[i].along / settings_.apart, 0.0, 1.0));
        if (line[i].way == Way::open) continue;
        const SpanKind kind = line[i].way == Way::bridge ? SpanKind::bridge : SpanKind::tunnel;
        if (line[i - 1].way == Way::open) spans.push_back({edge, kind, i - 1, 0});
        spans.back().to = i + 1;
      }
      data.nodes[first_node + start->second] = points.front();
      data.nodes[first_node + end->second] = points.back();
      data.add_edge(first_node + start->second, first_node + end->second, 0, points);
    }
  }
}

}  // namespace wayside::routes
