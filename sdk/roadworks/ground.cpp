#include <wayside/sdk/roadworks/ground.hpp>

namespace wayside::roadworks {

namespace {

/// The sample at or before a position among `samples`, or the nearest that there is.
std::uint32_t sample_before(double position, std::uint32_t samples) {
  return position > 0 ? static_cast<std::uint32_t>(std::min(position, samples - 1.0)) : 0;
}

/// Calls `visit` with each share of the way from `from` to `to` at which a whole number is passed.
template <class Visit>
void each_crossing(double from, double to, const Visit& visit) {
  const double first = std::floor(std::min(from, to)) + 1;
  for (int i = 0; first + i < std::max(from, to); ++i) visit((first + i - from) / (to - from));
}

}  // namespace

Pad Pad::under(std::span<const Vec3d> points, Vec2d axis, Vec2d tilt, double clearance) {
  Pad pad{.center = plan(points.front()), .axis = axis, .tilt = tilt};
  Box box;
  for (const Vec3d& point : points) {
    const Vec2d own = pad.to_own(plan(point));
    box.add(raised(own, point.y - dot(tilt, own)));
  }
  const Vec2d middle = plan(box.center());
  pad.center = pad.center + pad.direction(middle);
  pad.half = plan(box.size()) / 2.0;
  pad.height = box.min.y + dot(tilt, middle) - clearance;
  return pad;
}

double Ground::height(Vec2d point) const {
  const HeightGrid& grid = ground_.grid();
  const double x = grid.column(point.x);
  const double z = grid.row(point.y);
  const std::uint32_t column = sample_before(x, grid.width - 1);
  const std::uint32_t row = sample_before(z, grid.height - 1);
  const double east = std::clamp(x - column, 0.0, 1.0);
  const double south = std::clamp(z - row, 0.0, 1.0);
  const float* north_west = &ground_.heights()[grid.index(column, row)];
  const double north_east = north_west[1];
  const double south_west = north_west[grid.width];
  if (east + south <= 1) return *north_west * (1 - east - south) + north_east * east + south_west * south;
  return north_west[grid.width + 1] * (east + south - 1) + north_east * (1 - south) + south_west * (1 - east);
}

bool Ground::above(double level, Vec2d low, Vec2d high) const {
  const HeightGrid& grid = ground_.grid();
  const Vec2d first{grid.column(low.x), grid.row(low.y)};
  const Vec2d last{std::ceil(grid.column(high.x)), std::ceil(grid.row(high.y))};
  const bool on_grid = first.x >= 0 && first.y >= 0 && last.x < grid.width && last.y < grid.height;
  if (!on_grid) return false;
  for (auto row = static_cast<std::uint32_t>(first.y); row <= last.y; ++row) {
    for (auto column = static_cast<std::uint32_t>(first.x); column <= last.x; ++column) {
      const bool high_enough = ground_.sample(column, row) >= level;
      if (!high_enough) return false;
    }
  }
  return true;
}

// Both surfaces are made of planes, so they differ most at a corner of the pad, where its rim crosses an edge of the
// ground's triangles, or at a sample.
double Ground::excess(const Pad& pad) const {
  const HeightGrid& grid = ground_.grid();
  double most = -Box::unbounded;
  const auto consider = [&](Vec2d point) {
    most = std::max(most, height(point) - pad.height - dot(pad.tilt, pad.to_own(point)));
  };
  const std::array<Vec2d, 4> corners{pad.half, {pad.half.x, -pad.half.y}, -pad.half, {-pad.half.x, pad.half.y}};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2d from = pad.center + pad.direction(corners[i]);
    const Vec2d to = pad.center + pad.direction(corners[(i + 1) % corners.size()]);
    const auto along = [&](double share) { consider(from + (to - from) * share); };
    consider(from);
    each_crossing(grid.column(from.x), grid.column(to.x), along);
    each_crossing(grid.row(from.y), grid.row(to.y), along);
    each_crossing(grid.column(from.x) + grid.row(from.y), grid.column(to.x) + grid.row(to.y), along);
  }
  const Vec2d low = pad.center - pad.extent();
  const Vec2d high = pad.center + pad.extent();
  const std::uint32_t last_row = sample_before(grid.row(high.y), grid.height);
  const std::uint32_t last_column = sample_before(grid.column(high.x), grid.width);
  for (std::uint32_t row = sample_before(grid.row(low.y), grid.height); row <= last_row; ++row) {
    for (std::uint32_t column = sample_before(grid.column(low.x), grid.width); column <= last_column; ++column) {
      const Vec2d sample{grid.x(column), grid.z(row)};
      if (pad.overhang(pad.to_own(sample)) == Vec2d()) consider(sample);
    }
  }
  return most;
}

}  // namespace wayside::roadworks
