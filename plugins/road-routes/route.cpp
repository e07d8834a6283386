#include "route.hpp"

#include "smoothing.hpp"

namespace wayside::routes {

namespace {

/// About one cell, with 10 to 500 nodes between the ends, and no finer than the road can turn.
double lattice_spacing(const HeightGrid& grid, const Settings& settings, double distance) {
  const double least = std::min(settings.min_radius, 3 * settings.apart);
  return std::max({std::min({std::sqrt(grid.cell_x * grid.cell_z), distance / 10, 200.0}), distance / 500, least});
}

/// Names the first obstacle on the straight line from where the ways end to where they should.
Blockage blocked(Ground& ground, const Settings& settings, Vec2d from, Vec2d to, double within) {
  const int steps = static_cast<int>(std::min(length(to - from), within) / settings.margin);
  for (int step = 0; step <= steps; ++step) {
    const Vec2d at = ground.inside(from + unit(to - from) * (step * settings.margin));
    if (const Obstacle obstacle = ground.at(at).obstacle; obstacle != Obstacle::none) {
      return {at, obstacle};
    }
  }
  return {from};
}

}  // namespace

Route find_route(Progress& progress, Ground& ground, const Settings& settings, const Occupancy& roads,
                 std::span<const Start> starts, Vec2d place) {
  constexpr std::size_t attempts = 5;
  constexpr std::size_t first_breadth = 24;
  constexpr double as_expected = 1.35;  // Of the guide's estimate.
  constexpr std::size_t small_area = 150'000;
  const Rules rules(settings, for_search);
  std::vector<Vec2d> targets;
  for (const Start& start : starts) targets.push_back(start.stub.back().pose.at);
  const auto nearest_to = [&](Vec2d point) {
    return *std::ranges::min_element(targets, {}, [&](Vec2d target) { return length(target - point); });
  };
  double spacing = lattice_spacing(ground.grid(), settings, length(nearest_to(place) - place));
  bool refined = false;
  std::vector<Trap> traps;
  Found best;
  Route failure;
  for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
    const auto guide = std::make_shared<Guide>(ground, rules, place, spacing, traps);
    if (!guide->spread(progress, targets, 1.03 + 0.1 * static_cast<double>(attempt))) {
      const Vec2d end = guide->frontier();
      if (traps.empty()) failure.blockage = blocked(ground, settings, end, nearest_to(end), 3 * spacing);
      if (guide->is_enclosed()) failure.enclosure = guide;
      // A finer lattice may find a gap that this one stepped over.
      if (std::exchange(refined, true) || !guide->is_enclosed() || guide->size() > small_area) break;
      spacing /= 2.5;
      continue;
    }
    failure.enclosure.reset();
    const double step = std::max({0.75 * spacing, settings.apart, settings.min_radius / 3});
    const SearchEffort effort{step, first_breadth << std::min<std::size_t>(attempt, 2), attempt > 0};
    Found found = search(progress, ground, rules, roads, *guide, starts, place, effort);
    if (found.line.empty()) {
      if (traps.empty()) failure.blockage = blocked(ground, settings, found.stuck_at, place, 2 * step);
      // If it comes back to where it was stuck twice before, the guide knows no other way.
      const auto holds_it = [&](const Trap& trap) { return length(trap.center - found.stuck_at) < trap.radius; };
      if (std::ranges::count_if(traps, holds_it) > 1) break;
      traps.push_back({found.stuck_at, 2 * spacing * static_cast<double>(attempt + 1)});
    }
    const bool is_last = !best.line.empty() || found.exhausted;
    if (found.cost < best.cost) best = std::move(found);
    if (is_last || best.cost < as_expected * best.expected + 10 * step) break;
  }
  if (best.line.empty()) return failure;
  smooth(progress, ground, settings, roads, best.line);
  return {std::move(best.line), best.start};
}

}  // namespace wayside::routes
