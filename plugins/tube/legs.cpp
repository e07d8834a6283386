#include "legs.hpp"

#include <numbers>

namespace wayside::tube {
namespace {

/// The cosine of the sharpest turn, a little over 150 degrees. Two turns make a sharper one.
constexpr double sharpest_turn = -0.87;
/// The part of a leg that its turns may take.
constexpr double usable_leg = 0.97;
/// What a metre costs on top of its length when the tube has no choice of height left, or is over a way.
constexpr double cost_of_lift = 0.6;
constexpr double cost_over_way = 2;

double lift_for(const Airspace& airspace, const End& start, const End& goal) {
  const Style& style = airspace.style();
  const double over_one_step = std::min(airspace.grid().max_grade(), 1.0) * airspace.grid().usual_run();
  const double over_ways = airspace.has_ways() ? 2 * style.headroom + 2 : 0;
  return std::max({3 * style.profile.radius, over_one_step, over_ways}) + std::max(start.height, goal.height);
}

}  // namespace

Legs::Legs(const Airspace& airspace, double turn_cost, const End& start, const End& goal)
    : airspace_(airspace),
      turn_cost_(turn_cost),
      radius_(std::max(airspace.style().turn_radius, 1.5 * airspace.style().profile.radius)),
      stride_(std::max(
          {airspace.grid().usual_run(), 2.1 * std::min(radius_, 2 * airspace.style().profile.radius), radius_ / 2})),
      lift_(lift_for(airspace, start, goal)),
      grade_(0.94 * airspace.grid().max_grade()),
      pace_(stride_ / std::ceil(stride_ / (0.6 * airspace.grid().usual_run()))) {}

/// It needs no trigonometry, whose last digits differ from one system to the next.
std::optional<Legs::Turn> Legs::turn(const Tip& from, Vec2d way) const {
  const double chord = length(way - from.way);
  if (from.way == Vec2d() || chord < 1e-6) return Turn{};
  if (dot(from.way, way) < sharpest_turn) return std::nullopt;
  const double together = length(way + from.way);
  const double cut = radius_ * chord / together;
  if (cut > from.room) return std::nullopt;
  const double angle = (8 * std::sqrt(std::max(2 - together, 0.0)) - chord) / 3;  // Huygens's rule for an arc.
  return Turn{cut, std::max(2 * cut - radius_ * angle, 0.0), turn_cost_ * (1 + chord / std::numbers::sqrt2) / 2};
}

bool Legs::arc_is_clear(const Tip& from, Vec2d way, double cut) const {
  if (cut == 0) return true;
  const Vec2d middle = from.at + unit(way - from.way) * (std::sqrt(radius_ * radius_ + cut * cut) - radius_);
  const Obstacles& obstacles = airspace_.router().obstacles();
  return airspace_.grid().dry(airspace_.grid().nearest(middle)) && obstacles.clear(from.at - from.way * cut, middle) &&
         obstacles.clear(middle, from.at + way * cut);
}

bool Legs::run(Tip& tip, Vec2d to, double savings) const {
  const Grid& grid = airspace_.grid();
  const Vec2d from = tip.at;
  const double size = length(to - from);
  const auto paces = static_cast<std::int64_t>(std::max(std::ceil(size / pace_ - 1e-6), 1.0));
  const double pace = size / static_cast<double>(paces);
  Spot spot = grid.nearest(from);
  for (std::int64_t left = paces; left-- > 0;) {
    const Vec2d at = to - tip.way * (pace * static_cast<double>(left));
    const Spot next = grid.nearest(at);
    if (!grid.dry(std::exchange(spot, next), next)) return false;
    const double floor = airspace_.floor(at, tip.way);
    if (std::isnan(floor)) return false;

    const double lost = std::min(savings, pace);
    savings -= lost;
    tip.heights = tip.heights.widened(grade_ * (pace - lost)).within({floor, floor + lift_});
    if (tip.heights.empty()) return false;
    const Interval past_ways = airspace_.past_ways(tip.at, at, floor);
    // Both ends of the pace must clear a way, and the one behind could have been no higher than this.
    if (tip.heights.high - grade_ * pace < past_ways.low) return false;
    tip.heights = tip.heights.within(past_ways);
    if (tip.heights.empty()) return false;

    const double spent = 1 - (tip.heights.high - tip.heights.low) / lift_;
    tip.cost += pace * (1 + cost_of_lift * spent + (past_ways.low > floor ? cost_over_way : 0));
    tip.at = at;
  }
  tip.room += usable_leg * size;
  return true;
}

std::optional<Tip> Legs::leave(const End& end, const Lead& lead) const {
  Tip tip{airspace_.grid().plan(end.spot)};
  if (lead.spots.size() == 1) {
    tip.heights = airspace_.door(end, {1, 0});
    tip.heights.add(airspace_.door(end, {0, 1}).high);
    tip.heights.add(airspace_.door(end, {0, 1}).low);
    return tip;
  }
  tip.way = unit(lead.tip - tip.at);
  tip.heights = airspace_.door(end, tip.way);
  tip.room = -usable_leg * airspace_.style().lead;
  return run(tip, lead.tip, 0) ? std::optional(tip) : std::nullopt;
}

std::optional<Tip> Legs::go(const Tip& from, Vec2d to) const {
  const double size = length(to - from.at);
  if (size < 1e-6 * stride_) return from;
  Tip tip = from;
  tip.way = (to - from.at) / size;
  const std::optional<Turn> made = turn(from, tip.way);
  if (!made) return std::nullopt;
  if (made->cut > 0) tip.room = -made->cut;
  tip.cost += made->cost;
  const bool fits = run(tip, to, made->savings) && airspace_.router().obstacles().clear(from.at, to) &&
                    arc_is_clear(from, tip.way, made->cut);
  return fits ? std::optional(tip) : std::nullopt;
}

std::optional<double> Legs::join(const Tip& from, const Tip& other) const {
  const std::optional<Turn> made = other.way == Vec2d() ? Turn{} : turn(from, -other.way);
  if (!made || !arc_is_clear(from, -other.way, made->cut)) return std::nullopt;
  if (made->cut > 0 ? made->cut > other.room : from.room + other.room < 0) return std::nullopt;
  // The heights must overlap, with some to spare for what the turn saves.
  const Interval shared = from.heights.within(other.heights);
  const double spare = std::min(grade_ * made->savings, airspace_.style().profile.half_height / 2);
  if (shared.high - shared.low < spare) return std::nullopt;
  return from.cost + made->cost + other.cost;
}

}  // namespace wayside::tube
