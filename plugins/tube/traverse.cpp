#include "traverse.hpp"

namespace wayside::tube {
namespace {

/// Overrating what is left makes up for the turns and lifts that the corridor knows nothing of.
constexpr double haste = 1.25;
/// In strides: from this near, each tip tries a straight leg to the goal.
constexpr double final_approach = 5;
constexpr std::uint32_t most_widenings = 5;
constexpr int most_builds = 64;
constexpr std::size_t most_labels = 2'000'000;
/// In units of one cell of the grid's search.
constexpr std::int64_t units_for_each_label = 24;

Vec2d rotated(Vec2d way, Vec2d by) { return {way.x * by.x - way.y * by.y, way.x * by.y + way.y * by.x}; }

/// Where the leg into one corner would meet the leg out of a later one.
std::optional<Vec2d> meeting_point(const Tip& before, const Tip& first, const Tip& after) {
  const double turn = cross(first.way, after.way);
  if (std::abs(turn) < 0.1) return std::nullopt;
  const double along = cross(after.at - before.at, after.way) / turn;
  return along > 0 ? std::optional(before.at + first.way * along) : std::nullopt;
}

}  // namespace

Traverse::Traverse(const Airspace& airspace, double turn_cost, const End& start, const End& goal, const Route& route)
    : airspace_(airspace),
      start_(start),
      goal_(goal),
      legs_(airspace, turn_cost, start, goal),
      corridor_(airspace.router(), legs_,
                std::span(route.spots).first(route.spots.size() + 1 - route.in.spots.size())) {
  const std::optional<Tip> first = legs_.leave(start, route.out);
  labels_.push_back({first.value_or(Tip{route.out.tip})});
  // A turn at the very tip of a lead may cut into the airlock's building, so the tube can join it further out too.
  for (std::optional<Tip> entry = legs_.leave(goal, route.in); entry && entries_.size() < 4;) {
    entries_.push_back(*entry);
    if (entry->way == Vec2d()) break;
    entry = legs_.go(*entry, entry->at + entry->way * legs_.stride());
  }
  if (entries_.empty()) state_ = State::goal_too_steep;
  if (!first) state_ = State::start_too_steep;

  constexpr Vec2d fifteen_degrees{0.96592582628906829, 0.25881904510252076};
  headings_[0] = unit(labels_[0].tip.way, unit(route.in.tip - route.out.tip, {1, 0}));
  for (unsigned i = 1; i < heading_count; ++i) headings_[i] = rotated(headings_[i - 1], fifteen_degrees);
}

unsigned Traverse::level_of(const Tip& tip) const {
  const double choice = (tip.heights.high - tip.heights.low) / legs_.lift();
  return std::min(static_cast<unsigned>(choice * level_count), level_count - 1);
}

/// A stride leaves its square, whichever way it goes.
Traverse::Costs& Traverse::costs_at(Vec2d at) {
  const Vec2d square = (at - airspace_.grid().plan({-1, -1})) / (0.7 * legs_.stride());
  const auto [known, added] =
      squares_.try_emplace(static_cast<std::int64_t>(square.y) * INT32_MAX + static_cast<std::int64_t>(square.x));
  if (added) {
    for (auto& levels : known->second) levels.fill(Box::unbounded);
  }
  return known->second;
}

void Traverse::offer(const Tip& tip, std::uint32_t parent, std::uint32_t heading) {
  auto& costs = costs_at(tip.at)[heading];
  const unsigned level = level_of(tip);
  if (tip.cost >= costs[level]) return;
  const double left = corridor_.to_goal(tip.at);
  if (left == Box::unbounded) return;
  for (unsigned lower = 0; lower <= level; ++lower) costs[lower] = std::min(costs[lower], tip.cost);

  const auto zone = static_cast<std::uint32_t>(std::min(left / legs_.stride(), static_cast<double>(most_labels)));
  if (zone >= zones_.size()) zones_.resize(zone + 1);
  const Interval gap = tip.heights.within(entries_.front().heights);
  const double to_level = (gap.low - gap.high) / std::max(legs_.grade(), 1e-6);
  open_.emplace(tip.cost + haste * std::max(left, to_level), static_cast<std::uint32_t>(labels_.size()));
  labels_.push_back({tip, parent, zone, none, heading});
}

/// Only the last strides and the two leads are looked at. `build` finds any larger loop.
bool Traverse::meets_itself(const Label& label) const {
  constexpr int hindsight = 24;
  if (label.parent == none) return false;
  const Label& parent = labels_[label.parent];
  const Footprint last = Footprint::along(parent.tip.at, label.tip.at, 2.1 * airspace_.style().profile.half_width);
  const Grid& grid = airspace_.grid();
  if (entries_.front().way != Vec2d() && last.bars(grid.plan(goal_.spot), entries_.front().at)) return true;
  std::uint32_t earlier = parent.parent;
  for (int i = 0; i < hindsight && earlier != none; ++i, earlier = labels_[earlier].parent) {
    const Label& own = labels_[earlier];
    if (last.bars(own.parent == none ? grid.plan(start_.spot) : labels_[own.parent].tip.at, own.tip.at)) return true;
  }
  return false;
}

void Traverse::expand(std::uint32_t index) {
  work_ += units_for_each_label;
  const Tip from = labels_[index].tip;
  if (index == 0 || length(entries_.front().at - from.at) < final_approach * legs_.stride()) {
    for (std::uint32_t entry = 0; entry < entries_.size(); ++entry) {
      const std::optional<Tip> tip = legs_.go(from, entries_[entry].at);
      const std::optional<double> whole = tip ? legs_.join(*tip, entries_[entry]) : std::nullopt;
      if (!whole) continue;
      open_.emplace(*whole - entries_.front().cost, static_cast<std::uint32_t>(labels_.size()));
      labels_.push_back({*tip, index, 0, entry});
    }
  }
  for (std::uint32_t heading = 0; heading < heading_count; ++heading) {
    const std::optional<Tip> tip = legs_.go(from, from.at + headings_[heading] * legs_.stride());
    if (tip) offer(*tip, index, heading);
  }
}

void Traverse::take(const Queued& next) {
  ++work_;
  const Label& label = labels_[next.second];
  if (label.entry != none) {
    const std::vector<Tip> found = corners_to(label);
    std::vector<Tip> straightened = found;
    straighten(straightened, entries_[label.entry]);
    work_ += units_for_each_label * std::ssize(zones_);
    if (build(straightened) || (straightened.size() < found.size() && build(found))) {
      state_ = State::found;
    } else if (++builds_ == most_builds) {
      state_ = State::stuck;
    }
    return;
  }

  const unsigned level = level_of(label.tip);
  Zone& zone = zones_[label.zone];
  if (zone.expanded[level] == zone.quota) return put_off_.push_back(next);
  if (label.tip.cost > costs_at(label.tip.at)[label.heading][level] || meets_itself(label)) return;
  ++zone.expanded[level];
  if (furthest_ == 0 || label.zone < labels_[furthest_].zone) furthest_ = next.second;
  expand(next.second);
}

/// When all that the quotas allow has failed, those near where it stuck are doubled.
bool Traverse::widen() {
  if (widenings_ == most_widenings || put_off_.empty()) return false;
  const std::size_t last = labels_[furthest_].zone + (std::size_t{12} << widenings_++);
  for (std::size_t i = 0; i < zones_.size() && i <= last; ++i) zones_[i].quota *= 2;
  for (const Queued& each : std::exchange(put_off_, {})) open_.push(each);
  return true;
}

Traverse::State Traverse::advance(Budget& budget) {
  if (state_ != State::searching || !corridor_.survey(budget)) return state_;
  if (work_ == 0 && labels_.size() == 1) expand(0);
  while (state_ == State::searching) {
    const std::int64_t paid = std::min(work_, budget.left);
    work_ -= paid;
    budget.left -= paid;
    if ((open_.empty() && !widen()) || labels_.size() > most_labels) return state_ = State::stuck;
    if (budget.left == 0) break;
    const Queued next = open_.top();
    open_.pop();
    take(next);
  }
  return state_;
}

/// The first tip, and the one at the end of each straight leg.
std::vector<Tip> Traverse::corners_to(const Label& last) const {
  std::vector<Tip> corners{last.tip};
  for (const Label* label = &last; label->parent != none;) {
    const Vec2d onward = label->tip.way;
    label = &labels_[label->parent];
    if (label->parent == none || length(label->tip.way - onward) > 1e-6) corners.push_back(label->tip);
  }
  std::reverse(corners.begin(), corners.end());
  return corners;
}

/// Leaves out `count` corners, perhaps for another, if that is cheaper and leaves the rest of the route as it can be.
bool Traverse::shorten(std::vector<Tip>& corners, std::size_t first, std::size_t count, std::optional<Vec2d> instead,
                       const Tip& entry) const {
  constexpr std::size_t foresight = 5;
  std::vector<Tip> changed{corners[first - 1]};
  const auto go = [&](Vec2d to) {
    const std::optional<Tip> next = legs_.go(changed.back(), to);
    if (next) changed.push_back(*next);
    return next.has_value();
  };
  if (instead && !go(*instead)) return false;
  const std::size_t end = std::min(first + count + foresight, corners.size());
  for (std::size_t i = first + count; i < end; ++i) {
    if (!go(corners[i].at)) return false;
  }

  const Tip before = corners[end - 1];
  const Tip& after = changed.back();
  if (end == corners.size()) {
    if (legs_.join(after, entry).value_or(Box::unbounded) >= legs_.join(before, entry)) return false;
  } else if (after.cost >= before.cost || after.heights.low > before.heights.low + 1e-6 ||
             after.heights.high < before.heights.high - 1e-6) {
    return false;
  }
  for (std::size_t i = end; i < corners.size(); ++i) corners[i].cost += after.cost - before.cost;
  const auto at = corners.begin() + static_cast<std::ptrdiff_t>(first);
  corners.insert(corners.erase(at, at + static_cast<std::ptrdiff_t>(end - first)), changed.begin() + 1, changed.end());
  return true;
}

/// The search has only so many headings, and leaves corners that a leg between two of them does without.
void Traverse::straighten(std::vector<Tip>& corners, const Tip& entry) const {
  for (std::size_t i = 1; i + 1 < corners.size();) {
    bool shorter = false;
    for (std::size_t count = 1; count <= 3 && i + count < corners.size() && !shorter; ++count) {
      const auto meeting = count > 1 ? meeting_point(corners[i - 1], corners[i], corners[i + count]) : std::nullopt;
      shorter =
          shorten(corners, i, count, std::nullopt, entry) || (meeting && shorten(corners, i, count, meeting, entry));
    }
    i = shorter ? std::max<std::size_t>(i - 1, 1) : i + 1;
  }
}

/// The legs only sample the ground. This makes the tube itself, and holds that to every rule.
bool Traverse::build(std::span<const Tip> corners) {
  const Router& router = airspace_.router();
  const std::array doors{router.grid().plan(start_.spot), router.grid().plan(goal_.spot)};
  Style style = airspace_.style();
  style.turn_radius = legs_.radius();
  Line line{{}, labels_[0].tip.way == Vec2d() ? 0 : style.lead, entries_[0].way == Vec2d() ? 0 : style.lead};
  line.points.push_back({doors[0].x, 0, doors[0].y});
  for (const Tip& corner : corners) line.points.push_back({corner.at.x, 0, corner.at.y});
  line.points.push_back({doors[1].x, 0, doors[1].y});
  const std::vector<Station> plan = cut_corners(level(line), style, &router);
  if (plan.empty()) return false;
  for (std::size_t i = 1; i < plan.size(); ++i) {
    const auto own = i == 1 || i + 1 == plan.size() ? std::span<const Vec2d>(doors) : std::span<const Vec2d>();
    if (!router.obstacles().clear(plan_of(plan[i - 1].point), plan_of(plan[i].point), own)) return false;
  }

  sweep_ = elevate(plan, start_, goal_, airspace_, [] {});
  std::vector<Vec3d> crossings;
  find_folds(sweep_, style.profile, crossings);
  find_crossings(sweep_, style.profile, crossings);
  return crossings.empty() && meets(sweep_.rings.front().center, start_, airspace_) &&
         meets(sweep_.rings.back().center, goal_, airspace_) && airspace_.conflicts(sweep_).empty();
}

}  // namespace wayside::tube
