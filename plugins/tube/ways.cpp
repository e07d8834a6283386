#include "ways.hpp"

#include "interval.hpp"

namespace wayside::tube {

Ways::Ways(const Grid& grid)
    : low_(grid.plan({})),
      high_(grid.plan(grid.spot(grid.size() - 1))),
      longest_(std::max(4.0, grid.usual_run() / 4)) {}

std::size_t Ways::add_name(std::string name) {
  names_.push_back(std::move(name));
  return names_.size() - 1;
}

Region Ways::bins_around(Vec2d from, Vec2d to, double margin) const {
  const auto bin = [&](double x, double z) {
    const Vec2d at = (Vec2d{std::clamp(x, low_.x, high_.x), std::clamp(z, low_.y, high_.y)} - low_) / (4 * longest_);
    return Spot{static_cast<int>(at.x), static_cast<int>(at.y)};
  };
  return {bin(std::min(from.x, to.x) - margin, std::min(from.y, to.y) - margin),
          bin(std::max(from.x, to.x) + margin, std::max(from.y, to.y) + margin)};
}

void Ways::add(Vec3d from, Vec3d to, double width, std::size_t name) {
  constexpr double widest = 200;  // In metres. It bounds the bins that one stretch is in.
  const double reach = std::min(width, widest) / 2;
  Interval on_map{0, 1};
  on_map.narrow(from.x, to.x - from.x, {low_.x - reach, high_.x + reach});
  on_map.narrow(from.z, to.z - from.z, {low_.y - reach, high_.y + reach});
  const Vec3d start = from + (to - from) * on_map.low;
  const Vec3d way = (to - from) * (on_map.high - on_map.low);
  if (!(on_map.low <= on_map.high && length(plan_of(way)) <= length(high_ - low_) + 2 * widest)) return;

  const auto count = 1 + static_cast<std::int64_t>(length(plan_of(way)) / longest_);
  const auto point = [&](std::int64_t i) {
    return start + way * (static_cast<double>(i) / static_cast<double>(count));
  };
  for (std::int64_t i = 0; i < count; ++i) {
    const Vec3d a = point(i);
    const Vec3d b = point(i + 1);
    bins_around(plan_of(a), plan_of(b), reach).for_each([&](Spot bin) { bins_[key_of(bin)].push_back(size()); });
    stretches_.push_back(
        {Footprint::along(plan_of(a), plan_of(b), reach), std::min(a.y, b.y), std::max(a.y, b.y), name});
  }
}

}  // namespace wayside::tube
