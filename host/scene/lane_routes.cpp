// Shortest routes, by A* over the starts of lanes. A step drives to the end of that lane, or of one beside it.
#include <queue>

#include "scene/lane_index.hpp"

namespace wayside::scene {

namespace {

// The length of a lane change, in distances between the two lanes.
constexpr double shortest_change = 3;
constexpr double usual_change = 10;

double distance_between(const LaneIndex& index, LanePosition at, std::uint32_t other) {
  if (at.lane == other) return 0;
  const double station = index.station_at(at);
  return length(index.point_at(at.lane, station) - index.point_at(other, station));
}

/// Adds a leg's points, for traffic that comes to it in the lane `entered`.
void trace_leg(const LaneIndex& index, std::uint32_t entered, const LaneLeg& leg, std::vector<Vec3d>& points) {
  constexpr int steps_in_change = 24;
  constexpr double same_point = 1e-6;
  const double first = index.station_at({leg.lane, leg.start});
  const double last = index.station_at({leg.lane, leg.end});
  const double change =
      std::min(usual_change * distance_between(index, {leg.lane, leg.start}, entered), leg.end - leg.start);

  std::vector<double> stations{first, last};
  for (auto whole = static_cast<std::uint32_t>(first) + 1; whole < last; ++whole) stations.push_back(whole);
  for (int step = 1; change > 0 && step <= steps_in_change; ++step) {
    stations.push_back(index.station_at({leg.lane, leg.start + change * step / steps_in_change}));
  }
  std::sort(stations.begin(), stations.end());
  for (const double station : stations) {
    Vec3d point = index.point_at(leg.lane, station);
    if (const double driven = index.along_at(leg.lane, station) - leg.start; change > 0 && driven < change) {
      const double left = 1 - driven / change;
      point = point + (index.point_at(entered, station) - point) * (left * left * (3 - 2 * left));
    }
    if (points.empty() || length(point - points.back()) > same_point) points.push_back(point);
  }
}

class RouteSearch {
 public:
  RouteSearch(const LaneIndex& index, LanePosition from, LanePosition to)
      : index_(index),
        from_(from),
        to_(to),
        goal_point_(index.point_at(to.lane, index.station_at(to))),
        start_(static_cast<std::uint32_t>(index.lanes.size())),
        goal_(start_ + 1),
        reached_(index.lanes.size() + 2) {}

  std::optional<LaneRoute> run() {
    reached_[start_].cost = 0;
    expand(start_);
    while (!open_.empty()) {
      const auto [estimate, node] = open_.top();
      open_.pop();
      if (node == goal_) return trace();
      if (!std::exchange(reached_[node].expanded, true)) expand(node);
    }
    return std::nullopt;
  }

 private:
  struct Reached {
    double cost = Box::unbounded;
    std::uint32_t before = 0;  // The node that the last step left.
    std::uint32_t driven = 0;  // The lane that it took.
    bool expanded = false;
  };
  using Open = std::pair<double, std::uint32_t>;

  [[nodiscard]] LanePosition position_of(std::uint32_t node) const {
    return node == start_ ? from_ : LanePosition{node, 0};
  }
  /// How far along `lane` the position abreast of `at` is.
  [[nodiscard]] double abreast(LanePosition at, std::uint32_t lane) const {
    return lane == at.lane ? at.along : index_.along_at(lane, index_.station_at(at));
  }

  void reach(std::uint32_t node, Reached how) {
    if (how.cost >= reached_[node].cost) return;
    reached_[node] = how;
    // A lane in a junction offers no choice, so it need not wait its turn.
    if (node != goal_ && index_.lanes[node].way == Lane::none) return expand(node);
    open_.emplace(how.cost + (node == goal_ ? 0 : length(index_.starts[node] - goal_point_)), node);
  }

  void expand(std::uint32_t node) {
    const LanePosition at = position_of(node);
    for (const std::uint32_t lane : index_.carriageway(at.lane)) {
      const double shift = distance_between(index_, at, lane);
      const auto drive = [&](double until, std::uint32_t next) {
        const double ahead = until - abreast(at, lane);
        if (ahead >= shortest_change * shift) reach(next, {reached_[node].cost + shift + ahead, node, lane});
      };
      if (lane == to_.lane) drive(to_.along, goal_);
      for (const std::uint32_t next : index_.successors[lane]) drive(index_.lengths[lane], next);
    }
  }

  [[nodiscard]] LaneRoute trace() const {
    std::vector<std::uint32_t> nodes;
    for (std::uint32_t node = goal_; node != start_; node = reached_[node].before) nodes.push_back(node);
    std::reverse(nodes.begin(), nodes.end());
    LaneRoute route;
    for (const std::uint32_t node : nodes) {
      const LanePosition at = position_of(reached_[node].before);
      const std::uint32_t lane = reached_[node].driven;
      route.legs.push_back({lane, abreast(at, lane), node == goal_ ? to_.along : index_.lengths[lane]});
      trace_leg(index_, at.lane, route.legs.back(), route.points);
    }
    for (std::size_t i = 1; i < route.points.size(); ++i) route.length += length(route.points[i] - route.points[i - 1]);
    return route;
  }

  const LaneIndex& index_;
  LanePosition from_, to_;
  Vec3d goal_point_;
  std::uint32_t start_, goal_;  // Two more nodes, after those of the lanes.
  std::vector<Reached> reached_;
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open_;
};

}  // namespace

std::optional<LaneRoute> shortest_route(const LaneIndex& index, LanePosition from, LanePosition to) {
  return RouteSearch(index, from, to).run();
}

}  // namespace wayside::scene
