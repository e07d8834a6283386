#include "sweep.hpp"

#include <queue>

#include <wayside/sdk/random.hpp>

namespace wayside::water {

namespace {

/// Most routes are short, and once they are in, few long ones are wanted. So a ray is followed only this far at first,
/// and later only this many times as far as the routes that are being added.
constexpr std::int32_t first_horizon = 16;
constexpr std::int32_t horizon_growth = 4;

constexpr std::size_t rays_in_a_coast = 512;

}  // namespace

Sweep::Sweep(v1::IHost& host, Network& network, Rules rules, Preference preference)
    : host_(host),
      network_(network),
      sea_(network.sea()),
      rules_(rules),
      preference_(preference),
      clearance_(host, sea_, rules.clearance),
      lanes_(sea_, rules.level, clearance_) {
  std::vector<std::optional<std::size_t>> filling(sea_.map().territory_count());
  sea_.for_each_departure([&](MapCell shore, MapCell heading) {
    // A route that is all in one lane is found from its west or north end.
    if (!is_diagonal(heading) && heading.column + heading.row < 0) return;
    const std::uint32_t territory = sea_.map().at(shore);
    auto& coast = filling[territory];
    if (!coast || coasts_[*coast].rays.size() == rays_in_a_coast) {
      coast = coasts_.size();
      coasts_.push_back({territory, {}});
    }
    coasts_[*coast].rays.push_back({shore, heading});
  });
}

void Sweep::run(Goal goal) {
  if (preference_.straight_first) add_routes(goal, false);
  add_routes(goal, true);
}

void Sweep::add_routes(Goal goal, bool may_bend) {
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue;
  for (std::uint32_t coast = 0; coast < coasts_.size(); ++coast) {
    for (Ray& ray : coasts_[coast].rays) ray.bound = 0;
    queue.push({.length = 0, .coast = coast});
  }
  while (!queue.empty() && (goal == Goal::shortcut || network_.continent_count() > 1)) {
    host_.check_cancelled().value();
    const Candidate bound = queue.top();
    queue.pop();
    const Candidate best =
        best_of({bound.coast, coasts_[bound.coast].territory, goal, may_bend, bound.length + bound.length / 8,
                 std::max(first_horizon, bound.length * horizon_growth)});
    if (best.ray >= 0 && (queue.empty() || best < queue.top())) {
      const Course course = course_of(best);
      network_.add(course, rules_.mark);
      lanes_.cut(course);
    }
    if (best.length != never) queue.push(best);
  }
}

Sweep::Candidate Sweep::best_of(const Search& search) {
  if (search.goal == Goal::shortcut && network_.look_from(search.territory) == sea_.map().territory_count()) return {};
  Candidate best;
  std::vector<Ray>& rays = coasts_[search.coast].rays;
  for (std::size_t index = 0; index < rays.size(); ++index) {
    Ray& ray = rays[index];
    if (ray.bound > best.length) continue;
    Candidate own{.length = ray.bound};
    if (ray.bound <= search.due) {
      own = is_diagonal(ray.heading) ? along_diagonal(search, ray) : along_lane(search, ray);
      if (own.diagonals >= 0) own.ray = static_cast<std::int32_t>(index);
      ray.bound = own.length;
    }
    best = std::min(best, own);
  }
  best.coast = search.coast;
  return best;
}

inline bool Sweep::wants(const Search& search, std::uint32_t other) const {
  if (other == TerritoryMap::water) return false;
  if (search.goal == Goal::shortcut) return network_.is_far(other);
  return network_.continent(other) != network_.continent(search.territory);
}

// `passed` is the land within the clearance of the route so far.
inline bool Sweep::wants(const Search& search, const Landfall& ahead, NearbyLand passed) const {
  if (!wants(search, ahead.territory)) return false;
  for (const std::uint32_t territory : {search.territory, ahead.territory, ahead.passes}) passed.add(territory);
  return !passed.is_crowded();
}

void Sweep::offer(const Ray& ray, Candidate candidate, Candidate& best) const {
  if (best < candidate) return;
  candidate.lot = sdk::hash_position(preference_.seed, ray.shore.column, ray.shore.row,
                                     ray.heading.column * 3 + ray.heading.row, candidate.turn_axis);
  best = std::min(best, candidate);
}

Sweep::Candidate Sweep::along_lane(const Search& search, const Ray& ray) const {
  Candidate best;
  const std::size_t axis = ray.heading.column != 0 ? 0 : 1;
  const Landfall ahead = lanes_.look(sea_.step(ray.shore, ray.heading).value(), axis, 1);
  if (wants(search, ahead, {})) offer(ray, {.length = ahead.steps, .diagonals = 0}, best);
  return best;
}

// Gives only a lower bound if the ray goes on beyond the horizon with no route within it.
Sweep::Candidate Sweep::along_diagonal(const Search& search, const Ray& ray) const {
  Candidate best;
  bool crossed_edge = false;
  NearbyLand passed;
  const auto turn = [&](std::int32_t axis, const Landfall& ahead, std::int32_t steps) {
    const std::int32_t length = steps + ahead.steps - 1;
    if (length > best.length || !wants(search, ahead, passed) || (crossed_edge && ahead.crosses_edge)) return;
    offer(ray, {.length = length, .bent = true, .diagonals = steps, .turn_axis = axis}, best);
  };
  MapCell cell = ray.shore;
  for (std::int32_t steps = 1; steps - 1 <= best.length; ++steps) {
    if (steps - 1 > search.horizon) return {.length = steps - 1};
    MapCell next = moved(cell, ray.heading);
    if (!sea_.grid().contains(next)) {
      const auto across = sea_.step(cell, ray.heading);
      if (!across || std::exchange(crossed_edge, true)) break;
      next = *across;
    }
    if (!sea_.lets_through(std::exchange(cell, next), next, ray.heading, rules_.level)) break;
    if (!sea_.is_free(cell, rules_.level)) {
      // A straight route is found from its north end.
      if (ray.heading.row > 0 && wants(search, {sea_.map().at(cell)}, passed)) {
        offer(ray, {.length = steps - 1, .diagonals = steps}, best);
      }
      break;
    }
    if (clearance_.applies()) passed.add(clearance_.around(cell));
    if (passed.is_crowded()) break;
    if (!search.may_bend) continue;
    turn(0, lanes_.look(cell, 0, ray.heading.column), steps);
    turn(1, lanes_.look(cell, 1, ray.heading.row), steps);
  }
  return best;
}

Course Sweep::course_of(const Candidate& candidate) const {
  const Ray& ray = coasts_[candidate.coast].rays[static_cast<std::size_t>(candidate.ray)];
  Course course{ray.shore, std::vector(static_cast<std::size_t>(candidate.length) + 1, ray.heading)};
  if (candidate.bent) {
    const MapCell lane = candidate.turn_axis == 0 ? MapCell{ray.heading.column, 0} : MapCell{0, ray.heading.row};
    std::fill(course.steps.begin() + candidate.diagonals, course.steps.end(), lane);
  }
  return course;
}

}  // namespace wayside::water
