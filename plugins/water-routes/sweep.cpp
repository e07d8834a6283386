#include "sweep.hpp"

#include <queue>

#include <wayside/sdk/random.hpp>

namespace wayside::water {

namespace {

/// Most routes are short, and once they are in, few long ones are wanted. So a territory looks only this far at first,
/// and this many times as far whenever that finds nothing.
constexpr std::int32_t first_horizon = 16;
constexpr std::int32_t horizon_growth = 4;

}  // namespace

Sweep::Sweep(v1::IHost& host, Network& network, Level level, Preference preference)
    : host_(host),
      network_(network),
      sea_(network.sea()),
      level_(level),
      preference_(preference),
      lanes_(sea_, level),
      rays_(sea_.map().territory_count()) {
  sea_.for_each_departure([&](MapCell shore, MapCell heading) {
    // A route that is all in one lane is found from its west or north end.
    if (is_diagonal(heading) || heading.column + heading.row > 0) {
      rays_[sea_.map().at(shore)].push_back({shore, heading});
    }
  });
}

void Sweep::run(Goal goal) {
  if (preference_.straight_first) add_routes(goal, false);
  add_routes(goal, true);
}

void Sweep::add_routes(Goal goal, bool may_bend) {
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue;
  std::vector<std::int32_t> horizons(rays_.size(), first_horizon);
  for (std::uint32_t territory = 0; territory < rays_.size(); ++territory) {
    for (Ray& ray : rays_[territory]) ray.bound = 0;
    if (!rays_[territory].empty()) queue.push({.length = 0, .territory = territory});
  }
  while (!queue.empty() && (goal == Goal::shortcut || network_.continent_count() > 1)) {
    host_.check_cancelled().value();
    const Candidate bound = queue.top();
    queue.pop();
    std::int32_t& horizon = horizons[bound.territory];
    while (horizon < bound.length) horizon *= horizon_growth;
    const Candidate best = best_of({bound.territory, goal, may_bend, horizon});
    if (best.ray >= 0 && (queue.empty() || best < queue.top())) {
      const Course course = course_of(best);
      network_.add(course, level_);
      lanes_.cut(course);
    }
    if (best.length != never) queue.push(best);
  }
}

Sweep::Candidate Sweep::best_of(const Search& search) {
  if (search.goal == Goal::shortcut && network_.look_from(search.territory) == rays_.size()) return {};
  Candidate best;
  std::int32_t beyond_horizon = never;
  std::vector<Ray>& rays = rays_[search.territory];
  for (std::size_t index = 0; index < rays.size(); ++index) {
    Ray& ray = rays[index];
    if (ray.bound <= std::min(best.length, search.horizon)) {
      Candidate own = is_diagonal(ray.heading) ? along_diagonal(search, ray) : along_lane(search, ray);
      own.ray = static_cast<std::int32_t>(index);
      ray.bound = own.length;
      if (own.length <= search.horizon) best = std::min(best, own);
    }
    if (ray.bound > search.horizon) beyond_horizon = std::min(beyond_horizon, ray.bound);
  }
  if (best.ray < 0) best.length = beyond_horizon;
  best.territory = search.territory;
  return best;
}

bool Sweep::wants(const Search& search, std::uint32_t other) const {
  if (other == TerritoryMap::water) return false;
  if (search.goal == Goal::shortcut) return network_.is_far(other);
  return network_.continent(other) != network_.continent(search.territory);
}

void Sweep::offer(const Ray& ray, Candidate candidate, Candidate& best) const {
  if (candidate.length > best.length) return;
  candidate.lot = sdk::hash_position(preference_.seed, ray.shore.column, ray.shore.row,
                                     ray.heading.column * 3 + ray.heading.row, candidate.turn_axis);
  best = std::min(best, candidate);
}

Sweep::Candidate Sweep::along_lane(const Search& search, const Ray& ray) const {
  Candidate best;
  const std::size_t axis = ray.heading.column != 0 ? 0 : 1;
  const Landfall ahead = lanes_.look(sea_.step(ray.shore, ray.heading).value(), axis, 1);
  if (wants(search, ahead.territory)) offer(ray, {.length = ahead.steps, .diagonals = 0}, best);
  return best;
}

// If the best is beyond the horizon, only its length means anything, as a lower bound.
Sweep::Candidate Sweep::along_diagonal(const Search& search, const Ray& ray) const {
  Candidate best;
  bool crossed_edge = false;
  MapCell cell = ray.shore;
  for (std::int32_t steps = 1; steps - 1 <= best.length; ++steps) {
    if (steps - 1 > search.horizon) return {.length = steps - 1};
    const auto next = sea_.step(cell, ray.heading);
    if (!next || !sea_.lets_through(cell, *next, ray.heading, level_)) break;
    if (*next != moved(cell, ray.heading) && std::exchange(crossed_edge, true)) break;
    cell = *next;
    if (!sea_.is_free(cell, level_)) {
      // A straight route is found from its north end.
      if (ray.heading.row > 0 && wants(search, sea_.map().at(cell))) {
        offer(ray, {.length = steps - 1, .diagonals = steps}, best);
      }
      break;
    }
    if (!search.may_bend) continue;
    const auto turn = [&](std::int32_t axis, std::int32_t sign) {
      const Landfall ahead = lanes_.look(cell, static_cast<std::size_t>(axis), sign);
      if (!wants(search, ahead.territory) || (crossed_edge && ahead.crosses_edge)) return;
      offer(ray, {.length = steps + ahead.steps - 1, .bent = true, .diagonals = steps, .turn_axis = axis}, best);
    };
    turn(0, ray.heading.column);
    turn(1, ray.heading.row);
  }
  return best;
}

Course Sweep::course_of(const Candidate& candidate) const {
  const Ray& ray = rays_[candidate.territory][static_cast<std::size_t>(candidate.ray)];
  Course course{ray.shore, std::vector(static_cast<std::size_t>(candidate.length) + 1, ray.heading)};
  if (candidate.bent) {
    const MapCell lane = candidate.turn_axis == 0 ? MapCell{ray.heading.column, 0} : MapCell{0, ray.heading.row};
    std::fill(course.steps.begin() + candidate.diagonals, course.steps.end(), lane);
  }
  return course;
}

}  // namespace wayside::water
