#include "works.hpp"

#include "surroundings.hpp"

namespace wayside::tube {
namespace {

/// The work between two looks at whether the call was cancelled.
constexpr std::int64_t slice = 250'000;
/// In widths of the tube: the turn cost that mends a faulty link, where none is given.
constexpr double usual_turn_cost = 10;

End with_turn_cost(End end, double turn_cost) {
  end.leaves_ground = end.height > 0 || turn_cost > 0;
  return end;
}

/// Not so a tube that runs straight from one airlock into the other, or that stops short at the end of its lead.
bool has_a_choice(const Route& route) {
  if (route.state == TubeState::partial) return route.spots.size() > route.out.spots.size();
  return route.spots.size() > 1 && !route.out.arrives;
}

TubeCell cell_of(Spot spot) { return {static_cast<std::uint32_t>(spot.column), static_cast<std::uint32_t>(spot.row)}; }

std::vector<TubeCell> cells_under(const Sweep& sweep, const Grid& grid) {
  Spot at = grid.nearest(plan_of(sweep.rings.front().center));
  std::vector<TubeCell> cells{cell_of(at)};
  for (const Ring& ring : sweep.rings) {
    DigitalLine line(at, grid.nearest(plan_of(ring.center)));
    for (std::int64_t i = 0; i < line.steps(); ++i) {
      line.advance();
      cells.push_back(cell_of(line.at()));
    }
    at = line.at();
  }
  return cells;
}

}  // namespace

Works::Works(Site& site, const Parameters& parameters) : site_(site) {
  if (parameters.contains("turn_cost")) turn_cost_ = parameters.number("turn_cost");
}

End Works::as_built(const End& end) const { return with_turn_cost(end, turn_cost_.value_or(0)); }

Tube Works::link(v1::IHost& host, const End& start, const End& goal, const Order& order) {
  Draft draft = lay(host, as_built(start), as_built(goal), order, turn_cost_.value_or(0));
  if (!order.thorough || !order.mesh || draft.sweep.rings.empty()) return finish(host, std::move(draft), order);

  if (auto steep = steepness_of(draft.sweep, site_.grid())) draft.problems.push_back(*std::move(steep));
  const bool faulty =
      !draft.problems.empty() || !draft.tube.crossings.empty() || !site_.airspace().conflicts(draft.sweep).empty();
  if (faulty && draft.tube.state == TubeState::found && !turn_cost_ && (start.facing || goal.facing)) {
    const double cost = usual_turn_cost * 2 * site_.style().profile.half_width;
    Draft mended = lay(host, with_turn_cost(start, cost), with_turn_cost(goal, cost), order, cost);
    if (mended.tube.state == TubeState::found) draft = std::move(mended);
  }
  return finish(host, std::move(draft), order);
}

Works::Draft Works::lay(v1::IHost& host, const End& start, const End& goal, const Order& order, double turn_cost) {
  const std::int64_t allowed = order.budget > 0 ? order.budget : INT64_MAX;
  std::int64_t work = 0;
  Route route;
  End last = goal;
  std::optional<Traverse::State> traverse;
  for (bool searching = true; searching && work < allowed;) {
    if (work > 0) host.check_cancelled().value();
    const std::int64_t part = std::min(allowed - work, slice);
    Budget budget{part};
    route = site_.router().route(start, goal, order.partial, budget);
    if (route.state == TubeState::partial) last = {route.spots.back()};
    if (turn_cost > 0 && has_a_choice(route)) {
      traverse = search({start, last, site_.router().revision()}, route, turn_cost, budget);
    }
    work += part - budget.left;
    searching = route.state == TubeState::searching || traverse == Traverse::State::searching;
  }

  Draft draft{{.state = route.state, .work = static_cast<std::uint64_t>(work)}};
  if (route.state == TubeState::no_route || route.state == TubeState::partial) {
    draft.problems.push_back(why_not(start, goal, order));
  }
  if (traverse) {
    adopt_traverse(*traverse, start, last, draft);
  } else if (!route.spots.empty()) {
    draft.tube.length = route.length;
    draft.tube.cells.resize(route.spots.size());
    std::transform(route.spots.begin(), route.spots.end(), draft.tube.cells.begin(), cell_of);
    if (order.mesh || order.place) shape(host, route, start, last, draft);
  }
  return draft;
}

Problem Works::why_not(const End& start, const End& goal, const Order& order) {
  Router& router = site_.router();
  if (const auto blockage = router.blocked_lead(start, goal)) return problem_of(*blockage, site_);
  if (order.thorough || order.partial) return problem_of(router.gap_between(start, goal), site_);
  return {site_.grid().position(goal.spot), "the goal is on another network; ask with 'partial' for what is between"};
}

/// If no traverse clears the ways, one that does not is better than none, and is warned of.
Traverse::State Works::search(const Question& question, const Route& route, double turn_cost, Budget& budget) {
  const auto begin = [&](const Airspace& airspace) {
    traverse_.emplace(airspace, turn_cost, question.start, question.goal, route);
    minds_ways_ = airspace.has_ways();
  };
  if (std::exchange(question_, question) != question || !traverse_) begin(site_.airspace());
  const Traverse::State state = traverse_->advance(budget);
  if (!minds_ways_ || state == Traverse::State::found || state == Traverse::State::searching) return state;
  begin(site_.airspace().without_ways());
  return traverse_->advance(budget);
}

void Works::adopt_traverse(Traverse::State state, const End& start, const End& goal, Draft& draft) const {
  using State = Traverse::State;
  const Grid& grid = site_.grid();
  if (state == State::found) {
    draft.sweep = traverse_->sweep();
    draft.tube.cells = cells_under(draft.sweep, grid);
    const std::vector<Ring>& rings = draft.sweep.rings;
    for (std::size_t i = 1; i < rings.size(); ++i) draft.tube.length += length(rings[i].center - rings[i - 1].center);
    return;
  }
  draft.tube.state = state == State::searching ? TubeState::searching : TubeState::no_route;
  if (state == State::searching) {
    draft.problems.clear();
  } else if (state == State::stuck && draft.problems.empty()) {
    draft.problems.push_back({grid.position(grid.nearest(traverse_->furthest())),
                              "there is no room to turn and to climb within 'max_grade'; raise that, narrow the tube, "
                              "or move an end"});
  } else if (state != State::stuck) {
    const bool at_start = state == State::start_too_steep;
    draft.problems = {{grid.position((at_start ? start : goal).spot),
                       std::string("the ground in front of the ") + (at_start ? "start" : "goal") +
                           "'s airlock is too steep for 'max_grade'; move or turn the airlock, raise its height, or "
                           "raise 'max_grade'"}};
  }
}

/// A shortest route lies on the ground, unless it has to reach an end's height or to clear a way.
void Works::shape(v1::IHost& host, const Route& route, const End& start, const End& goal, Draft& draft) const {
  const Router& router = site_.router();
  const Style& style = site_.style();
  const Airspace airspace = site_.airspace();
  const Line line = smooth(route, router, style);
  lay_on_ground(host, cut_corners(line, style, &router), draft);
  if (draft.sweep.rings.empty()) return;
  if (!start.leaves_ground && !goal.leaves_ground && airspace.conflicts(draft.sweep).empty()) return;

  draft.sweep =
      elevate(cut_corners(level(line), style, &router), start, goal, airspace, [&] { host.check_cancelled().value(); });
  draft.tube.crossings.clear();
  find_folds(draft.sweep, style.profile, draft.tube.crossings);
  find_crossings(draft.sweep, style.profile, draft.tube.crossings);
  const bool meets_start = meets(draft.sweep.rings.front().center, start, airspace);
  if (meets_start && meets(draft.sweep.rings.back().center, goal, airspace)) return;
  draft = {{.work = draft.tube.work}};
  const std::string low_end = meets_start ? "goal" : "start";
  draft.problems.push_back({site_.grid().position((meets_start ? goal : start).spot),
                            "the shortest route cannot come down to the " + low_end + "'s height within 'max_grade'; " +
                                (has_a_choice(route) ? "raise either, or set a 'turn_cost'" : "raise either")});
}

void Works::lay_on_ground(v1::IHost& host, std::span<const Station> stations, Draft& draft) const {
  if (stations.empty()) return;
  const Style& style = site_.style();
  host.check_limit(Limit::vertices, (stations.size() + 1) * 2 * style.profile.corners.size(), "vertices of a tube")
      .value();
  draft.sweep = carry(stations, style.profile);
  find_folds(draft.sweep, style.profile, draft.tube.crossings);
  clear_ground(draft.sweep, site_.grid(), style.ground_gap, [&] { host.check_cancelled().value(); });
  find_crossings(draft.sweep, style.profile, draft.tube.crossings);
}

Tube Works::follow(v1::IHost& host, const Numbers& path, const Order& order) {
  if (path.rows() == 0) reject("'path' has no points");
  Draft draft{{TubeState::found}};
  Line line;
  for (std::size_t i = 0; i < path.rows(); ++i) {
    const Vec3d point{path.row(i)[0], path.row(i)[1], path.row(i)[2]};
    if (!site_.grid().contains(site_.grid().nearest(plan_of(point))) || std::abs(point.y) > furthest) {
      reject("point " + std::to_string(i + 1) + " of 'path', " + spell(path.row(i)) + ", is off the map");
    }
    if (i > 0) draft.tube.length += length(point - line.points.back());
    line.points.push_back(point);
  }
  if (order.mesh || order.place) lay_on_ground(host, cut_corners(line, site_.style(), nullptr), draft);
  return finish(host, std::move(draft), order);
}

Tube Works::finish(v1::IHost& host, Draft draft, const Order& order) {
  const Style& style = site_.style();
  const Sweep& sweep = draft.sweep;
  TubeData& tube = draft.tube;
  for (const Conflict& each : site_.airspace().conflicts(sweep)) draft.problems.push_back(problem_of(each, site_));

  Box bounds;
  tube.center_line.reserve(sweep.rings.size());
  for (const Ring& ring : sweep.rings) bounds.add(tube.center_line.emplace_back(ring.center));
  const bool places = order.place && tube.state == TubeState::found;
  const std::vector<Footprint> footprints =
      places ? footprints_along(tube.center_line, 2 * style.profile.half_width, style, site_.grid())
             : std::vector<Footprint>();
  if (!order.mesh) {
    tube.center_line.clear();
    tube.crossings.clear();
  } else if (!sweep.rings.empty()) {
    host.check_limit(Limit::vertices, 2 * (sweep.corners.size() + sweep.corner_count), "vertices of a tube").value();
    tube.origin = bounds.center();
    const Mesh mesh = *skin(host, sweep, style.profile, tube.origin);
    const std::array children{wayside_child{WAYSIDE_LITERAL("material"), site_.materials()[0].record()},
                              wayside_child{WAYSIDE_LITERAL("material"), site_.materials()[1].record()},
                              wayside_child{WAYSIDE_LITERAL("mesh"), mesh.record()}};
    tube.object = Object(*seal(host, Object::type_name, {}, children));
  }
  Tube made = *with_problems(host, *make_tube(host, tube), draft.problems);
  if (places)
    site_.add(*order.place, order.name.empty() ? "tube " + std::to_string(*order.place) : order.name, footprints);
  return made;
}

}  // namespace wayside::tube
