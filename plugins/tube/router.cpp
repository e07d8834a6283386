#include "router.hpp"

namespace wayside::tube {
namespace {

Grid with_steps(Grid grid) {
  Region{{}, grid.spot(grid.size() - 1)}.for_each([&](Spot at) { grid[grid.cell(at)].steps = grid.ground_steps(at); });
  return grid;
}

}  // namespace

Router::Router(const Heightfield& terrain, double max_grade, double sea_level, double lead)
    : lead_(lead), grid_(with_steps(Grid(terrain, max_grade, sea_level))) {}

void Router::prepare_landmarks(unsigned count, const std::function<void(double)>& progress) {
  Budget endless{INT64_MAX};
  networks_.settle(endless);
  landmarks_.prepare(count, networks_, progress);
}

std::vector<std::uint32_t> Router::numbered_networks() {
  Budget endless{INT64_MAX};
  networks_.settle(endless);
  return networks_.numbered();
}

void Router::spread(std::span<const Change> changes) {
  ++revision_;
  networks_.update(changes);
  landmarks_.update(changes);
  search_.update(changes);
  nearest_.forget();
}

void Router::add(std::int64_t number, std::span<const Footprint> footprints) {
  std::vector<Change> changes;
  obstacles_.add(number, footprints, changes);
  spread(changes);
}

void Router::remove(std::int64_t number) {
  std::vector<Change> changes;
  obstacles_.remove(number, changes);
  spread(changes);
}

void Router::set_heights(const Heightfield& patch) {
  std::vector<Change> changes;
  obstacles_.refresh(grid_.set_heights(patch), changes);
  spread(changes);
}

void Router::catch_up(Budget& budget) {
  networks_.settle(budget);
  landmarks_.repair(budget);
}

std::optional<Blockage> Router::barred_by_ground(Spot from, Spot to, bool by_grade) const {
  using Cause = Blockage::Cause;
  if (to == from || !grid_.contains(to)) return Blockage{Cause::edge, from};
  for (const Spot each : {from, to, Spot{from.column, to.row}, Spot{to.column, from.row}}) {
    if (!grid_.dry(each)) return Blockage{grid_.has_data(each) ? Cause::sea : Cause::no_data, from};
  }
  const double rise = grid_.position(to).y - grid_.position(from).y;
  const double run = grid_.run(direction_to(from, to));
  if (by_grade && !grid_.gentle(rise, run)) return Blockage{Cause::steep, from, std::abs(rise) / run};
  return std::nullopt;
}

Lead Router::lead_from(const End& end, const End& other) const {
  const Vec2d door = grid_.plan(end.spot);
  Lead lead{{end.spot}, door};
  if (!end.facing || end.spot == other.spot) return lead;

  const Vec2d way = direction_of(*end.facing);
  const Vec2d rate{way.x / grid_.layout().cell_x, way.y / grid_.layout().cell_z};
  const double stride = 1 / std::max(std::abs(rate.x), std::abs(rate.y));
  // Where the other end is dead ahead and close, the lead runs all the way there, and not past it and back.
  const Vec2d apart = grid_.plan(other.spot) - door;
  const auto along = [&](Vec2d direction) { return dot(way, direction) > 1 - 1e-6; };
  const bool direct = grid_.contains(other.spot) && along(unit(apart)) && length(apart) <= 2 * (lead_ + stride) &&
                      (!other.facing || along(-direction_of(*other.facing)));
  const std::array airlocks{door, direct && other.facing ? door + apart : door};

  // It goes a column or a row at a time, until it is long enough and clear of the airlock's own building.
  for (int strides = 1;; ++strides) {
    const Spot from = lead.spots.back();
    const Spot aim = grid_.nearest(door + way * (strides * stride));
    const Spot to{std::clamp(aim.column, from.column - 1, from.column + 1),
                  std::clamp(aim.row, from.row - 1, from.row + 1)};
    lead.arrives = direct && to == other.spot;
    const Vec2d tip = lead.arrives ? grid_.plan(to) : door + way * (strides * stride);
    lead.blockage = barred_by_ground(from, to, !end.leaves_ground);
    if (const auto number = lead.blockage ? std::nullopt : obstacles_.in_the_way(lead.tip, tip, airlocks)) {
      lead.blockage = {.cause = Blockage::Cause::obstacle, .spot = from, .obstacle = *number};
    }
    if (lead.blockage) return lead;
    lead.length += grid_.cost(grid_[grid_.cell(from)], direction_to(from, to));
    lead.spots.push_back(to);
    lead.tip = tip;
    if (lead.arrives) return lead;
    if (!direct && strides * stride >= lead_ * (1 - 1e-9) && obstacles_.clear(tip, grid_.plan(to))) return lead;
  }
}

/// Moves `goal` to the nearest cell that can be reached, and among equals to the cheapest.
TubeState Router::reach_nearest(Cell start, Cell& goal, Budget& budget) {
  networks_.settle(budget);
  if (!networks_.settled() || !nearest_.find(start, goal, budget)) return TubeState::searching;
  for (const Cell cell : nearest_.cells()) {
    if (search_.reach(start, cell, budget) != Search::Progress::reached) return TubeState::searching;
  }
  goal = *std::min_element(nearest_.cells().begin(), nearest_.cells().end(),
                           [&](Cell a, Cell b) { return search_.cost(a) < search_.cost(b); });
  return TubeState::partial;
}

Route Router::route(const End& start, const End& goal, bool partial, Budget& budget) {
  if (!caught_up()) {
    Budget share{budget.left / 2};
    budget.left -= share.left;
    catch_up(share);
    budget.left += share.left;
  }
  Lead out = lead_from(start, goal);
  if (out.blockage) return {};
  Lead in = lead_from(out.arrives ? End{goal.spot} : goal, start);
  const Cell first = grid_.cell(out.spots.back());
  Cell last = grid_.cell(in.blockage ? goal.spot : in.spots.back());

  TubeState state = TubeState::no_route;
  if (!in.blockage && networks_.connected(first, last)) {
    const Search::Progress progress = search_.reach(first, last, budget);
    if (progress == Search::Progress::unfinished) return {TubeState::searching};
    if (progress == Search::Progress::reached) state = TubeState::found;
  }
  if (state == TubeState::no_route && partial) {
    state = reach_nearest(first, last, budget);
    in = lead_from({grid_.spot(last)}, start);
  }
  if (state == TubeState::no_route || state == TubeState::searching) return {state};

  Route route{state, out.spots, out.length + search_.cost(last) + in.length, std::move(out), std::move(in)};
  search_.trace(last, route.spots);
  route.spots.insert(route.spots.end(), route.in.spots.rbegin() + 1, route.in.spots.rend());
  return route;
}

std::optional<Blockage> Router::blocked_lead(const End& start, const End& goal) const {
  std::optional<Blockage> blockage = lead_from(start, goal).blockage;
  const Blockage::Part part = blockage ? Blockage::Part::start_lead : Blockage::Part::goal_lead;
  if (!blockage) blockage = lead_from(goal, start).blockage;
  if (blockage) blockage->part = part;
  return blockage;
}

Blockage Router::gap_between(const End& start, const End& goal) {
  const Spot target = lead_from(goal, start).spots.back();
  Budget endless{INT64_MAX};
  networks_.settle(endless);
  (void)nearest_.find(grid_.cell(lead_from(start, goal).spots.back()), grid_.cell(target), endless);

  // The next cell toward the goal is nearer to it still, so the step there is barred.
  DigitalLine line(grid_.spot(nearest_.cells().front()), target);
  const Spot from = line.at();
  line.advance();
  if (const auto number = obstacles_.in_the_way(grid_.plan(from), grid_.plan(line.at()))) {
    return {.cause = Blockage::Cause::obstacle, .spot = from, .obstacle = *number};
  }
  return barred_by_ground(from, line.at(), true).value_or(Blockage{Blockage::Cause::obstacle, from});
}

}  // namespace wayside::tube
