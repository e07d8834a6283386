#include "obstacles.hpp"

namespace wayside::tube {
namespace {

constexpr int bin_side = 8;

Spot bin_of(Spot spot) { return {spot.column / bin_side, spot.row / bin_side}; }
std::uint64_t key_of(Spot bin) {
  return (static_cast<std::uint64_t>(bin.row) << 32U) | static_cast<std::uint32_t>(bin.column);
}

template <class Visit>
void for_each_bin(const Region& region, Visit visit) {
  if (region.last.column < region.first.column || region.last.row < region.first.row) return;
  Region{bin_of(region.first), bin_of(region.last)}.for_each([&](Spot bin) { visit(key_of(bin)); });
}

Vec2d local(const Footprint& footprint, Vec2d point) {
  return {dot(footprint.axis, point - footprint.center), cross(footprint.axis, point - footprint.center)};
}

/// From a rectangle around the origin.
Vec2d outside(Vec2d point, Vec2d half) {
  return {std::max(std::abs(point.x) - half.x, 0.0), std::max(std::abs(point.y) - half.y, 0.0)};
}

}  // namespace

double Footprint::distance(Vec2d point) const { return length(outside(local(*this, point), half)); }

bool Footprint::bars(Vec2d from, Vec2d to) const {
  const Vec2d a = local(*this, from);
  const Vec2d b = local(*this, to);
  const Vec2d way = b - a;
  const Vec2d gap = outside((a + b) / 2.0, half + Vec2d{std::abs(way.x), std::abs(way.y)} / 2.0);
  if (std::max(gap.x, gap.y) >= reach) return false;
  // They meet if none of the three axes that could separate them does.
  if (gap == Vec2d() && std::abs(cross(way, a)) <= half.x * std::abs(way.y) + half.y * std::abs(way.x)) return true;

  const auto near = [&](Vec2d offset) { return dot(offset, offset) < reach * reach; };
  if (near(outside(a, half)) || near(outside(b, half))) return true;
  const double squared = dot(way, way);
  const std::array corners{half, -half, Vec2d{half.x, -half.y}, Vec2d{-half.x, half.y}};
  return squared > 0 && std::any_of(corners.begin(), corners.end(), [&](Vec2d corner) {
           return near(a + way * std::clamp(dot(corner - a, way) / squared, 0.0, 1.0) - corner);
         });
}

/// Both ends of every step that it could bar.
Region Obstacles::region_of(const Footprint& footprint) const {
  const Vec2d axis{std::abs(footprint.axis.x), std::abs(footprint.axis.y)};
  const Vec2d extent{dot(axis, footprint.half) + footprint.reach + grid_.layout().cell_x,
                     dot(Vec2d{axis.y, axis.x}, footprint.half) + footprint.reach + grid_.layout().cell_z};
  return grid_.within(footprint.center - extent, footprint.center + extent);
}

std::uint64_t Obstacles::samples_near(const Footprint& footprint) const {
  const auto [first, last] = region_of(footprint);
  const auto count = [](int from, int to) { return static_cast<std::uint64_t>(std::max(to - from + 1, 0)); };
  return count(first.column, last.column) * count(first.row, last.row);
}

Steps Obstacles::passing(const Footprint& footprint, Spot from, Steps steps) const {
  const Vec2d here = grid_.plan(from);
  if (steps == 0 || footprint.distance(here) > footprint.reach + 1.01 * grid_.run(1)) return steps;
  unsigned barred = 0;
  for_each_direction(steps, [&](unsigned direction) {
    const Vec2d there = grid_.plan({from.column + step_columns[direction], from.row + step_rows[direction]});
    // Both ends of a step ask the very same question, so rounding cannot make it one-way.
    const bool forward = direction < opposite(direction);
    if (footprint.bars(forward ? here : there, forward ? there : here)) barred |= 1U << direction;
  });
  return static_cast<Steps>(steps & ~barred);
}

Steps Obstacles::steps_at(Spot from) const {
  Steps steps = grid_.ground_steps(from);
  if (const auto bin = bins_.find(key_of(bin_of(from))); bin != bins_.end()) {
    for (const Entry& entry : bin->second) steps = passing(entry.footprint, from, steps);
  }
  return steps;
}

void Obstacles::add(std::int64_t number, std::span<const Footprint> footprints, std::vector<Change>& changes) {
  std::vector<Region>& regions = by_number_[number];
  for (const Footprint& footprint : footprints) {
    const Region region = regions.emplace_back(region_of(footprint));
    for_each_bin(region, [&](std::uint64_t bin) { bins_[bin].push_back({footprint, number}); });
    region.for_each([&](Spot at) {
      Steps& steps = grid_[grid_.cell(at)].steps;
      const Steps left = passing(footprint, at, steps);
      if (std::exchange(steps, left) != left) changes.push_back({grid_.cell(at), true});
    });
  }
}

void Obstacles::remove(std::int64_t number, std::vector<Change>& changes) {
  const auto removed = by_number_.extract(number);
  if (removed.empty()) return;
  for (const Region& region : removed.mapped()) {
    for_each_bin(region, [&](std::uint64_t key) {
      std::erase_if(bins_[key], [&](const Entry& entry) { return entry.number == number; });
      if (bins_[key].empty()) bins_.erase(key);
    });
  }
  for (const Region& region : removed.mapped()) {
    region.for_each([&](Spot at) {
      const Steps steps = steps_at(at);
      if (std::exchange(grid_[grid_.cell(at)].steps, steps) != steps) changes.push_back({grid_.cell(at), false});
    });
  }
}

void Obstacles::refresh(const Region& region, std::vector<Change>& changes) {
  region.for_each([&](Spot at) {
    const Steps steps = steps_at(at);
    changes.push_back({grid_.cell(at), (std::exchange(grid_[grid_.cell(at)].steps, steps) & ~unsigned{steps}) != 0});
  });
}

std::optional<std::int64_t> Obstacles::in_the_way(Vec2d from, Vec2d to, std::span<const Vec2d> airlocks) const {
  // A footprint is in the bin of every sample within a cell of it, and the line is never further than that from these.
  const auto on_grid = [&](Vec2d point) {
    const Spot spot = grid_.nearest(point);
    return Spot{std::clamp(spot.column, 0, static_cast<int>(grid_.layout().width) - 1),
                std::clamp(spot.row, 0, static_cast<int>(grid_.layout().height) - 1)};
  };
  const Vec2d way = to - from;
  const int samples = static_cast<int>(DigitalLine(on_grid(from), on_grid(to)).steps()) * 2 + 2;
  std::optional<std::uint64_t> last;
  for (int i = 0; i <= samples; ++i) {
    const std::uint64_t key = key_of(bin_of(on_grid(from + way * (static_cast<double>(i) / samples))));
    if (std::exchange(last, key) == key) continue;
    const auto bin = bins_.find(key);
    if (bin == bins_.end()) continue;
    for (const Entry& entry : bin->second) {
      const auto covers = [&](Vec2d airlock) { return entry.footprint.covers(airlock); };
      const bool excused = entry.footprint.building && std::any_of(airlocks.begin(), airlocks.end(), covers);
      if (!excused && entry.footprint.bars(from, to)) return entry.number;
    }
  }
  return std::nullopt;
}

}  // namespace wayside::tube
