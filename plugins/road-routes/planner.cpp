// Places are joined as Takahashi and Matsuyama build a Steiner tree: each time, the one nearest to the roads so far
// gets the cheapest road from anywhere on them. Those that are left over start networks of their own.
#include "planner.hpp"

#include <deque>

#include "route.hpp"

namespace wayside::routes {

namespace {

Vec2d whole_metres(Vec2d point) { return {std::round(point.x), std::round(point.y)}; }

class Planner {
 public:
  Planner(v1::IHost& host, const Heightfield& terrain, const Settings& settings)
      : host_(host),
        terrain_(terrain),
        settings_(settings),
        ground_(terrain, settings),
        taken_(settings.apart),
        progress_(host, settings.places.size() - 1) {}

  Plan run() {
    std::vector<Stop*> waiting;
    for (const Place& place : settings_.places) {
      if (Stop& stop = stops_.emplace_back(settle(place)); stop.problem.empty()) waiting.push_back(&stop);
    }
    while (!waiting.empty()) waiting = grow_network(waiting);
    if (std::ranges::none_of(groups_, [](const Group& group) { return group.network.has_roads(); })) refuse();

    Plan plan{{.templates = {{"road", settings_.width}}}};
    const Group& main = *std::ranges::max_element(
        groups_, {}, [](const Group& group) { return group.network.has_roads() ? group.size : 0; });
    for (const Group& group : groups_) group.network.write(plan);
    for (const Stop& stop : stops_) report(stop, main, plan.roads.findings);
    return plan;
  }

 private:
  struct Group;
  /// A place, and what became of it.
  struct Stop {
    const Place* place;
    Vec2d at;             ///< Where its road ends.
    std::string problem;  ///< Why no road can end there.
    const Group* group = nullptr;
    double distance = 0;  ///< To the network that is growing.
  };
  struct Group {
    Network network;
    const Stop* first;
    std::size_t size = 1;
    std::map<const Stop*, Blockage> failures{};  ///< Only looked up, so its order decides nothing.
  };

  /// A road's end keeps its whole width on usable ground, so it may have to stand a little to one side.
  Stop settle(const Place& place) {
    constexpr int directions = 16;
    const auto height = terrain_.height_at(place.at.x, place.at.y);
    if (!height || *height < settings_.sea_level) {
      return {&place, place.at, "it is at no-data or below 'sea_level'; move it"};
    }
    if (settings_.areas.factor(place.at, place.at) == Box::unbounded) {
      return {&place, place.at, "it is in a forbidden area; move it"};
    }
    const double farthest = length(Vec2d{terrain_.grid().cell_x, terrain_.grid().cell_z}) + 2 * settings_.margin;
    const Rules rules(settings_, for_search);
    for (double distance = 0; distance <= farthest;) {
      Vec2d way{1, 0};
      for (int i = 0; i < directions; ++i, way = turned(way, turn_of(0.19891))) {
        const Vec2d at = ground_.inside(place.at + way * distance);
        if (!rules.band({.spot = ground_.at(at)}).empty()) return {&place, at, ""};
      }
      distance += std::max(settings_.margin / 4, distance / 8);
    }
    return {&place, place.at, "the ground there has no room for a road; move it, or lower 'width'"};
  }

  /// Starts a network at the first of some stops, and gives those that it could not reach.
  std::vector<Stop*> grow_network(std::vector<Stop*> waiting) {
    Stop& first = *waiting.front();
    Group& group = groups_.emplace_back(Group{Network(ground_, settings_, taken_, first.at), &first});
    first.group = &group;
    waiting.erase(waiting.begin());
    const std::vector<Stop*> all = waiting;
    for (Stop* stop : waiting) stop->distance = length(stop->at - first.at);
    while (!waiting.empty()) {
      progress_.report(0);
      const auto next = std::ranges::min_element(waiting, {}, &Stop::distance);
      Stop& stop = **next;
      waiting.erase(next);
      Route route = join(group, stop);
      if (stop.group == nullptr) {
        // Places that are shut in together fail alike, and each search would go over the same ground again.
        std::erase_if(waiting, [&](const Stop* other) {
          const bool shut_in = route.enclosure && route.enclosure->from(other->at, 0).cost < Box::unbounded;
          if (shut_in) group.failures.emplace(other, route.blockage);
          return shut_in;
        });
        group.failures.emplace(&stop, route.blockage);
        continue;
      }
      ++group.size;
      progress_.next_road();
      for (Stop* other : waiting) {
        for (std::size_t i = route.line.size(); i > 0; i -= std::min<std::size_t>(i, 8)) {
          other->distance = std::min(other->distance, length(route.line[i - 1].pose.at - other->at));
        }
      }
    }
    std::ranges::copy_if(all, std::back_inserter(waiting), [](const Stop* stop) { return stop->group == nullptr; });
    return waiting;
  }

  /// Sets the stop's group if it succeeds.
  Route join(Group& group, Stop& stop) {
    Network& network = group.network;
    const Network::Anchor nearest = network.has_roads() ? network.nearest(stop.at) : Network::Anchor();
    const Vec2d from = network.has_roads() ? network.at(nearest).pose.at : group.first->at;
    const double distance = length(from - stop.at);
    Route route{.blockage = {from}};
    if (distance > 2 * settings_.margin) route = build(network, stop.at, distance, from);
    if (route.line.empty() && distance > 3 * settings_.apart) return route;
    if (route.line.empty()) stop.at = network.has_roads() ? network.add_node(nearest) : from;
    stop.group = &group;
    return route;
  }

  Route build(Network& network, Vec2d place, double distance, Vec2d nearest) {
    Network::Branches branches = network.spurs(place);
    Route route{.blockage = {nearest}};
    if (!branches.starts.empty()) route.line = branches.starts.front().stub;
    // The roads nearby nearly always have the best junction, and a large network has very many others.
    for (const double reach : {2.5 * distance + 20 * settings_.apart, Box::unbounded}) {
      if (!route.line.empty() || taken_.crowds(place)) break;
      const std::size_t tried = branches.starts.size();
      branches = network.branches(place, reach);
      if (branches.starts.size() > tried)
        route = find_route(progress_, ground_, settings_, taken_, branches.starts, place);
    }
    if (route.line.empty()) return route;
    stations_ += route.line.size();
    host_.check_limit(Limit::vertices, stations_, "points of centre lines").value();
    network.add(branches.anchors[route.start], route.line);
    return route;
  }

  [[nodiscard]] std::string cause(const Blockage& blockage, const Stop& other) const {
    const std::string cuts =
        " near " + spell(whole_metres(blockage.at)) + " cuts it off from " + other.place->label + "; ";
    const std::string bridge = settings_.bridge.longest > 0 ? "raise 'max_bridge'" : "allow 'bridges'";
    const std::string tunnel = settings_.tunnel.longest > 0 ? "raise 'max_tunnel'" : "allow 'tunnels'";
    if (blockage.obstacle == Obstacle::water) return "water" + cuts + bridge + ", or lower 'sea_level'";
    if (blockage.obstacle == Obstacle::no_data) return "no-data" + cuts + "fill the terrain's voids";
    if (blockage.obstacle == Obstacle::forbidden) return "a forbidden area" + cuts + "leave a gap in it";
    return "steep ground" + cuts + "raise 'max_grade', 'max_cut' or 'max_fill', lower 'min_radius', " + tunnel +
           " or " + bridge;
  }

  /// Why a stop is not in a group. The earlier of their two groups tried to reach the first stop of the other.
  [[nodiscard]] std::string why_not_in(const Group& group, const Stop& stop) const {
    if (!stop.problem.empty()) return stop.problem;
    const auto tried = group.failures.find(&stop);
    return cause(tried != group.failures.end() ? tried->second : stop.group->failures.at(group.first), *group.first);
  }

  [[noreturn]] void refuse() const {
    for (const Stop& stop : stops_) {
      if (!stop.problem.empty()) throw Failure(failed("no road can reach " + stop.place->label + ": " + stop.problem));
    }
    if (groups_.size() == 1) {
      throw Failure(failed("the points are all within " + spell(3 * settings_.apart) +
                           " m of the first, which leaves no room for a road between them"));
    }
    const Stop& second = *groups_[1].first;
    throw Failure(failed("no road can reach " + second.place->label + ": " + why_not_in(groups_.front(), second)));
  }

  void report(const Stop& stop, const Group& main, std::vector<RoadFinding>& findings) const {
    const auto& [at, label] = *stop.place;
    const Vec3d position{at.x, terrain_.height_at(at.x, at.y).value_or(0), at.y};
    if (stop.group != &main) {
      const bool has_road = stop.group != nullptr && stop.group->network.has_roads();
      findings.push_back({"unreachable", Severity::warning, position,
                          (has_road ? "no road from the main network can reach " : "no road can reach ") + label +
                              ": " + why_not_in(main, stop)});
    } else if (const double gap = length(stop.at - at); gap > 2 * settings_.margin) {
      findings.push_back({"moved_place", Severity::warning, position,
                          "there is no room for a road to " + label + " itself, so its node is " +
                              spell(std::round(gap)) + " m away"});
    }
  }

  v1::IHost& host_;
  const Heightfield& terrain_;
  const Settings& settings_;
  Ground ground_;
  Occupancy taken_;
  Progress progress_;
  std::deque<Stop> stops_;
  std::deque<Group> groups_;
  std::size_t stations_ = 0;
};

}  // namespace

Plan plan_routes(v1::IHost& host, const Heightfield& terrain, const Settings& settings) {
  return Planner(host, terrain, settings).run();
}

}  // namespace wayside::routes
