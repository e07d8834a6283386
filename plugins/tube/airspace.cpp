#include "airspace.hpp"

namespace wayside::tube {

double Airspace::floor(Vec2d at, Vec2d way) const {
  const Vec2d side = Vec2d{-way.y, way.x} * style_->profile.half_width;
  double ground = grid().height_at(at);
  for (const double beside : {grid().height_at(at + side), grid().height_at(at - side)}) {
    if (beside > ground) ground = beside;
  }
  return ground + style_->profile.depth + style_->ground_gap;
}

Interval Airspace::taken_by(const Ways::Stretch& stretch) const {
  constexpr double deck = 1.5;  // In metres: how far a bridge reaches below its surface.
  const Profile& profile = style_->profile;
  return {stretch.low - deck - profile.half_height, stretch.high + style_->headroom + profile.depth};
}

Interval Airspace::past_ways(Vec2d from, Vec2d to, double floor) const {
  Interval left{-Box::unbounded, Box::unbounded};
  if (ways_ == nullptr) return left;
  ways_->for_each_near(from, to, style_->profile.half_width + style_->clearance, [&](const Ways::Stretch& stretch) {
    const Interval taken = taken_by(stretch);
    const bool under = floor + style_->profile.half_height < taken.low;
    left = left.within(under ? Interval{-Box::unbounded, taken.low} : Interval{taken.high, Box::unbounded});
  });
  return left;
}

std::optional<double> Airspace::fixed_height(const End& end) const {
  if (end.height == 0) return std::nullopt;
  const Vec2d at = grid().plan(end.spot);
  const double wanted = grid().position(end.spot).y + end.height + style_->profile.depth;
  const double lowest =
      end.facing ? floor(at, direction_of(*end.facing)) : std::max(floor(at, {1, 0}), floor(at, {0, 1}));
  return wanted > lowest + style_->profile.half_height / 10 ? std::optional(wanted) : std::nullopt;
}

Interval Airspace::door(const End& end, Vec2d way) const {
  if (const auto height = fixed_height(end)) return {*height, *height};
  const double lowest = floor(grid().plan(end.spot), way);
  return {lowest, lowest + style_->profile.half_height};
}

std::vector<Conflict> Airspace::conflicts(const Sweep& sweep) const {
  constexpr std::size_t most = 16;
  constexpr double slack = 0.05;  // In metres.
  std::vector<Conflict> found;
  if (ways_ == nullptr) return found;
  bool inside = false;
  for (std::size_t i = 1; i < sweep.rings.size() && found.size() < most; ++i) {
    const Vec3d start = sweep.rings[i - 1].center;
    const Vec3d way = sweep.rings[i].center - start;
    const int parts = 1 + static_cast<int>(4 * length(plan_of(way)) / spacing());
    for (int part = 0; part < parts && found.size() < most; ++part) {
      const Vec3d from = start + way * (1.0 * part / parts);
      const Vec3d to = from + way / static_cast<double>(parts);
      const Ways::Stretch* met = nullptr;
      ways_->for_each_near(plan_of(from), plan_of(to), style_->profile.half_width, [&](const Ways::Stretch& stretch) {
        const Interval taken = taken_by(stretch).widened(-slack);
        if (std::max(from.y, to.y) < taken.high && std::min(from.y, to.y) > taken.low) met = &stretch;
      });
      if (!std::exchange(inside, met != nullptr) && inside) found.push_back({(from + to) / 2.0, met});
    }
  }
  return found;
}

}  // namespace wayside::tube
