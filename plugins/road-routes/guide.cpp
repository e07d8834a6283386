#include "guide.hpp"

#include <bit>
#include <numeric>

namespace wayside::routes {

namespace {

/// A whole number of cells, or a whole share of one, so that the lattice meets the terrain's own samples.
double in_step_with(double cell, double wanted) {
  return wanted >= cell ? cell * std::round(wanted / cell) : cell / std::round(cell / wanted);
}

}  // namespace

Guide::Guide(Ground& ground, const Rules& rules, Vec2d place, double spacing, std::vector<Trap> traps)
    : ground_(ground),
      rules_(rules),
      place_(place),
      traps_(std::move(traps)),
      spacing_{in_step_with(ground.grid().cell_x, spacing), in_step_with(ground.grid().cell_z, spacing)},
      play_{-0.6 * rules.cut(), 0.6 * rules.fill()},
      hairpin_slope_(1.5 * rules.grade() + (rules.cut() + rules.fill()) / (2 * rules.settings().min_radius)),
      pages_(std::size_t{window / page_side} * (window / page_side)),
      frontier_(place) {
  const HeightGrid& grid = ground.grid();
  const Vec2d corner{grid.origin_x, grid.origin_z};
  origin_ = corner + Vec2d{(std::round((place.x - corner.x) / spacing_.x) - window / 2.0) * spacing_.x,
                           (std::round((place.y - corner.y) / spacing_.y) - window / 2.0) * spacing_.y};
  const auto in_window = [](double at) { return static_cast<int>(std::clamp(at, 0.0, window - 1.0)); };
  const Vec2d first = in_cells(corner);
  const Vec2d last = in_cells({grid.x(grid.width - 1.0), grid.z(grid.height - 1.0)});
  first_ = {in_window(first.x + 0.5), in_window(first.y + 0.5)};
  last_ = {in_window(last.x + 0.99), in_window(last.y + 0.99)};
  for (int row = -2; row <= 2; ++row) {
    for (int column = -2; column <= 2; ++column) {
      const Vec2d way{column * spacing_.x, row * spacing_.y};
      if (std::gcd(column, row) == 1) directions_.push_back({{column, row}, length(way), unit(way)});
    }
  }
}

Vec2d Guide::position(Cell cell) const {
  return ground_.inside(origin_ + Vec2d{cell.column * spacing_.x, cell.row * spacing_.y});
}

Vec2d Guide::in_cells(Vec2d point) const {
  return {(point.x - origin_.x) / spacing_.x, (point.y - origin_.y) / spacing_.y};
}

bool Guide::holds(Cell cell) const {
  return cell.column >= first_.column && cell.column <= last_.column && cell.row >= first_.row && cell.row <= last_.row;
}

const Guide::Node* Guide::find(Cell cell) const {
  if (!holds(cell)) return nullptr;
  const auto column = static_cast<std::size_t>(cell.column);
  const auto row = static_cast<std::size_t>(cell.row);
  const auto& page = pages_[row / page_side * (window / page_side) + column / page_side];
  return page ? &(*page)[row % page_side * page_side + column % page_side] : nullptr;
}

Guide::Node& Guide::node(Cell cell) {
  const auto column = static_cast<std::size_t>(cell.column);
  const auto row = static_cast<std::size_t>(cell.row);
  auto& page = pages_[row / page_side * (window / page_side) + column / page_side];
  if (!page) page = std::make_unique<Page>();
  Node& found = (*page)[row % page_side * page_side + column % page_side];
  if (!found.surveyed) survey(cell, found);
  return found;
}

void Guide::survey(Cell cell, Node& node) {
  constexpr double trap_factor = 5;
  const Vec2d at = position(cell);
  Spot spot = ground_.at(at);
  for (const Trap& trap : traps_) {
    if (length(at - trap.center) < trap.radius) spot.factor *= trap_factor;
  }
  node.surveyed = true;
  node.plain = ground_.plain_around(at, std::max(spacing_.x, spacing_.y));
  node.obstacle = spot.obstacle;
  node.factor = static_cast<float>(spot.factor);
  node.ground = static_cast<float>(spot.height);
  // A node lies on a corner of the ground's triangles, so one triangle's slope says little.
  const auto rise = [&](Vec2d half, double otherwise) {
    const Spot ahead = ground_.at(at + half);
    const Spot behind = ground_.at(at - half);
    const bool known = !ahead.blocked() && !behind.blocked();
    return static_cast<float>(known ? (ahead.height - behind.height) / (2 * (half.x + half.y)) : otherwise);
  };
  node.slope = {rise({spacing_.x / 2, 0}, spot.slope.x), rise({0, spacing_.y / 2}, spot.slope.y)};
}

/// Visits the nodes around a point to which the way is clear.
template <class Visit>
void Guide::each_near(Vec2d point, const Visit& visit) {
  const Vec2d at = in_cells(point);
  if (!(at.x >= 0 && at.y >= 0 && at.x < window && at.y < window)) return;
  for (const int row : {0, 1}) {
    for (const int column : {0, 1}) {
      const Cell cell{static_cast<int>(at.x) + column, static_cast<int>(at.y) + row};
      if (!holds(cell)) continue;
      Node& found = node(cell);
      if (found.plain || ground_.obstacle_between(point, position(cell)) == Obstacle::none) visit(cell, found);
    }
  }
}

/// A few of the nearer targets stand for all of them in A*'s estimate.
void Guide::aim(std::span<const Vec2d> targets) {
  const auto distance = [&](Vec2d target) { return length(target - place_); };
  aims_ = {*std::ranges::min_element(targets, {}, distance)};
  const double nearest = distance(aims_.front());
  for (const Vec2d target : targets) {
    each_near(target, [](Cell /*cell*/, Node& found) { found.target = true; });
    const auto stands_for_it = [&](Vec2d aim) { return length(aim - target) < nearest / 3 + spacing_.x; };
    if (distance(target) < 2 * nearest && std::ranges::none_of(aims_, stands_for_it)) aims_.push_back(target);
  }
}

void Guide::offer(Cell cell, Node& to, double cost, double height, double per_metre, double span, Vec2d heading) {
  if (to.settled || !(cost < to.cost)) return;
  to.cost = static_cast<float>(cost);
  to.height = static_cast<float>(height);
  to.per_metre = static_cast<float>(per_metre);
  to.span = static_cast<float>(span);
  to.heading = {static_cast<float>(heading.x), static_cast<float>(heading.y)};
  if (to.remaining < 0) {
    const Vec2d at = position(cell);
    double least = Box::unbounded;
    for (const Vec2d aim : aims_) least = std::min(least, dot(aim - at, aim - at));
    to.remaining = static_cast<float>(std::sqrt(least));
  }
  open_.push(std::uint64_t{std::bit_cast<std::uint32_t>(to.cost + to.remaining)} << 32 |
             static_cast<std::uint32_t>(cell.row * window + cell.column));
}

/// Turning right round costs a hairpin, whose ends lie off the ground on a hillside. The lattice's own small turns
/// cost next to nothing.
double Guide::turn_cost(const Node& from, Vec2d heading) const {
  const Vec2d before{from.heading.x, from.heading.y};
  const double share = (dot(before, before) - dot(before, heading)) / 2;
  const double radius = rules_.settings().min_radius;
  const double earthworks = rules_.offset_weight() * radius * radius * dot(from.slope, from.slope) / 2;
  return share * share * 3 * radius *
         (rules_.bend_cost(1 / radius) + std::min(earthworks, rules_.settings().tunnel.cost));
}

void Guide::step(Cell cell, const Node& from, const Direction& direction) {
  const Cell next{cell.column + direction.step.column, cell.row + direction.step.row};
  if (!holds(next)) return;
  Node& to = node(next);
  if (to.settled || to.obstacle > Obstacle::water) return;
  if (to.obstacle == Obstacle::water) return cross_over(cell, from, direction, Way::bridge);

  const double most_rise = rules_.grade() * direction.run;
  const double rise = std::clamp(0.8 * (to.ground - from.height), -most_rise, most_rise);
  const double offset = play_.nearest(from.height + rise - to.ground);
  const double zigzag = to.ground + offset - from.height - rise;
  const bool steep = std::abs(zigzag) > 1e-3;
  if (steep) cross_over(cell, from, direction, zigzag > 0 ? Way::tunnel : Way::bridge);
  if (from.cost + direction.run >= to.cost) return;

  const Vec2d slope = Vec2d{from.slope.x + to.slope.x, from.slope.y + to.slope.y} / 2.0;
  double cost = direction.run * rules_.open_cost(rise / direction.run, offset, cross(direction.heading, slope));
  cost += turn_cost(from, direction.heading);
  double per_metre = -2 * rules_.grade_weight() * rise / direction.run;
  if (steep) {
    constexpr double cliff = 2;
    const double steepness = std::abs(to.ground - from.ground) / direction.run;
    if (steepness > std::max(cliff, 2 * hairpin_slope_)) return;
    const double hairpins = 1.5 + 2 * std::max(0.0, length(slope) / hairpin_slope_ - 1);
    cost += std::abs(zigzag) * rules_.climb_cost(length(slope)) * hairpins;
    per_metre = -std::copysign(rules_.climb_cost(length(slope)), zigzag);
  }
  double span = std::max(0.0, from.span - direction.run / 2);
  if (!from.plain || !to.plain) {
    if (from.cost + cost >= to.cost) return;
    const Obstacle between = ground_.obstacle_between(position(cell), position(next));
    if (between > Obstacle::water || (between == Obstacle::water && rules_.settings().bridge.longest == 0)) return;
    if (between == Obstacle::water) {
      cost += (Rules::ends_length + direction.run / 2) * rules_.settings().bridge.cost;
      span = direction.run;
    }
  }
  offer(next, to, from.cost + cost * (from.factor + to.factor) / 2, to.ground + offset,
        (per_metre + from.per_metre) / 2, span, direction.heading);
}

/// Goes straight on, about level, until it meets the ground again.
void Guide::cross_over(Cell cell, const Node& from, const Direction& direction, Way way) {
  const Structure& structure = rules_.structure(way);
  double factors = 0;
  double detour = 0;  // About what it would cost to stay on the ground.
  bool plain = from.plain;
  for (int steps = 1; (steps - 1.5) * direction.run < structure.longest && structure.longest > 0; ++steps) {
    const Cell next{cell.column + steps * direction.step.column, cell.row + steps * direction.step.row};
    if (!holds(next)) return;
    Node& to = node(next);
    const bool wet = to.obstacle == Obstacle::water;
    if (to.obstacle > Obstacle::water || (wet && way == Way::tunnel)) return;
    plain = plain && to.plain;
    const double run = steps * direction.run;
    const double rise = to.ground - from.height;
    const double reach = rules_.grade(way) * run + (rise > 0 ? -play_.low : play_.high);
    const double depth = way == Way::tunnel ? rise : -rise;
    const double cost = (Rules::ends_length * from.factor + factors * direction.run) * structure.cost;
    if (steps > 1 && !wet && depth <= reach) {
      const double total = from.cost + cost + direction.run + turn_cost(from, direction.heading) +
                           std::max(0.0, -depth - reach) * rules_.climb_cost();
      if (total < to.cost && (plain || ground_.obstacle_between(position(cell), position(next)) <= Obstacle::water)) {
        offer(next, to, total, to.ground, 0, run, direction.heading);
      }
      return;
    }
    detour = wet ? Box::unbounded : std::max(detour, 3 * depth * rules_.climb_cost());
    if (cost > detour + run + 2 * Rules::ends_length * structure.cost && traps_.empty()) return;
    factors += to.factor;
  }
}

bool Guide::spread(Progress& progress, std::span<const Vec2d> targets, double slack) {
  aim(targets);
  const double height = ground_.at(place_).height;
  each_near(place_, [&](Cell cell, Node& found) {
    const double climb = std::max(0.0, std::abs(found.ground - height) + play_.low) * rules_.climb_cost();
    offer(cell, found, (length(position(cell) - place_) + climb) * found.factor, found.ground, 0, 0, {});
  });
  double enough = Box::unbounded;
  const double whole_way = length(aims_.front() - place_) + spacing_.x;
  double nearest = Box::unbounded;
  while (!open_.empty() && settled_ < most_nodes) {
    const auto number = static_cast<int>(open_.top() & UINT32_MAX);
    open_.pop();
    const Cell cell{number % window, number / window};
    Node& here = node(cell);
    if (std::exchange(here.settled, true)) continue;
    if (here.cost + here.remaining > enough) break;
    if (++settled_ % 512 == 0) progress.report(Progress::searching * (1 - nearest / whole_way));
    if (here.target) enough = std::min(enough, (here.cost + here.remaining) * slack + 10 * spacing_.x);
    if (here.remaining < nearest) {
      nearest = here.remaining;
      frontier_ = position(cell);
    }
    for (const Direction& direction : directions_) step(cell, here, direction);
  }
  return enough < Box::unbounded;
}

Guide::Estimate Guide::from(Vec2d point, double height) const {
  const Vec2d at = in_cells(point);
  if (!(at.x >= 0 && at.y >= 0 && at.x < window && at.y < window)) return {};
  const Cell corner{static_cast<int>(at.x), static_cast<int>(at.y)};
  const Vec2d within{at.x - corner.column, at.y - corner.row};
  Estimate estimate{0, 0};
  double weights = 0;
  for (const int row : {0, 1}) {
    for (const int column : {0, 1}) {
      const Node* found = find({corner.column + column, corner.row + row});
      if (found == nullptr || std::isinf(found->cost)) continue;
      const double weight = (column == 0 ? 1 - within.x : within.x) * (row == 0 ? 1 - within.y : within.y) + 1e-6;
      estimate.cost += weight * (found->cost + found->per_metre * (found->height - height));
      estimate.span = std::max<double>(estimate.span, found->span);
      weights += weight;
    }
  }
  if (weights == 0) return {};
  // Towards a node that was not reached, the estimate rises.
  return {estimate.cost / weights + (1 - weights) * spacing_.x, estimate.span};
}

}  // namespace wayside::routes
