#include "ground.hpp"

namespace wayside::routes {

namespace {

/// The cell that holds a column or row, or else the nearest one.
std::uint32_t cell_of(double position, std::uint32_t samples) {
  return static_cast<std::uint32_t>(std::clamp(position, 0.0, samples - 2.0));
}

}  // namespace

Ground::Ground(const Heightfield& terrain, const Settings& settings)
    : terrain_(terrain),
      settings_(settings),
      margin_{settings.margin, settings.margin},
      first_(Vec2d{grid().origin_x, grid().origin_z} + margin_),
      last_(Vec2d{grid().x(grid().width - 1.0), grid().z(grid().height - 1.0)} - margin_),
      per_metre_{1 / grid().cell_x, 1 / grid().cell_z} {
  constexpr unsigned largest_shift = 10;
  const double cell = std::min(grid().cell_x, grid().cell_z);
  while (block_shift_ < largest_shift && cell * (1U << block_shift_) < 6 * settings.margin) ++block_shift_;
  blocks_across_ = (grid().width >> block_shift_) + 1;
  blocks_.resize(blocks_across_ * ((grid().height >> block_shift_) + 1));
}

Spot Ground::surface(Vec2d cells) const {
  const std::uint32_t column = cell_of(cells.x, grid().width);
  const std::uint32_t row = cell_of(cells.y, grid().height);
  const Vec2d within{cells.x - column, cells.y - row};
  const float* north = &terrain_.heights()[grid().index(column, row)];
  const float* south = north + grid().width;
  const double north_east = north[1];
  const double south_west = south[0];
  const Vec2d rise = within.x + within.y <= 1 ? Vec2d{north_east - north[0], south_west - north[0]}
                                              : Vec2d{south[1] - south_west, south[1] - north_east};
  return {.height = north_east + rise.x * (within.x - 1) + rise.y * within.y,
          .slope = {rise.x * per_metre_.x, rise.y * per_metre_.y}};
}

Spot Ground::at(Vec2d point) {
  if (inside(point) != point) return {.obstacle = Obstacle::edge};
  const Vec2d cells = in_cells(point);
  Spot spot = surface(cells);
  if (!is_plain(static_cast<std::uint32_t>(cells.x) >> block_shift_,
                static_cast<std::uint32_t>(cells.y) >> block_shift_)) {
    spot.obstacle = natural_obstacle(point - margin_, point + margin_);
    spot.factor = settings_.areas.factor(point - margin_, point + margin_);
    if (spot.factor == Box::unbounded) spot.obstacle = Obstacle::forbidden;
  }
  if (!settings_.earthworks && !spot.blocked()) spot.highest = highest(point - margin_, point + margin_);
  return spot;
}

bool Ground::is_plain(std::uint32_t block_column, std::uint32_t block_row) {
  Block& block = blocks_[block_row * blocks_across_ + block_column];
  if (block == Block::unknown) {
    const double side = 1U << block_shift_;
    const Vec2d low = Vec2d{grid().x(block_column * side), grid().z(block_row * side)} - margin_;
    const Vec2d high = Vec2d{grid().x((block_column + 1) * side), grid().z((block_row + 1) * side)} + margin_;
    const bool plain = natural_obstacle(low, high) == Obstacle::none && settings_.areas.factor(low, high) == 1;
    block = plain ? Block::plain : Block::mixed;
  }
  return block == Block::plain;
}

bool Ground::plain_around(Vec2d point, double reach) {
  const Vec2d low = in_cells(point - Vec2d{reach, reach});
  const Vec2d high = in_cells(point + Vec2d{reach, reach});
  const std::uint32_t last_column = cell_of(high.x, grid().width) >> block_shift_;
  const std::uint32_t last_row = cell_of(high.y, grid().height) >> block_shift_;
  for (std::uint32_t row = cell_of(low.y, grid().height) >> block_shift_; row <= last_row; ++row) {
    for (std::uint32_t column = cell_of(low.x, grid().width) >> block_shift_; column <= last_column; ++column) {
      if (!is_plain(column, row)) return false;
    }
  }
  return true;
}

Obstacle Ground::obstacle_between(Vec2d from, Vec2d to) {
  const int steps = static_cast<int>(std::min(length(to - from) / (2 * settings_.margin), 1e6)) + 1;
  Obstacle worst = Obstacle::none;
  for (int step = 0; step <= steps && worst <= Obstacle::water; ++step) {
    worst = std::max(worst, at(inside(from + (to - from) * (1.0 * step / steps))).obstacle);
  }
  return worst;
}

Obstacle Ground::natural_obstacle(Vec2d low, Vec2d high) const {
  const Vec2d first = in_cells(low);
  const Vec2d last = in_cells(high);
  const std::uint32_t last_column = cell_of(last.x, grid().width) + 1;
  const std::uint32_t last_row = cell_of(last.y, grid().height) + 1;
  Obstacle worst = Obstacle::none;
  for (std::uint32_t row = cell_of(first.y, grid().height); row <= last_row; ++row) {
    for (std::uint32_t column = cell_of(first.x, grid().width); column <= last_column; ++column) {
      const float height = terrain_.sample(column, row);
      if (std::isnan(height)) return Obstacle::no_data;
      if (height < settings_.sea_level) worst = Obstacle::water;
    }
  }
  return worst;
}

// Within a cell the ground is two planes, so it is highest at a corner of the box or where the diagonal leaves it.
double Ground::highest(Vec2d low, Vec2d high) const {
  const Vec2d first = in_cells(low);
  const Vec2d last = in_cells(high);
  double most = -Box::unbounded;
  for (std::uint32_t row = cell_of(first.y, grid().height); row <= cell_of(last.y, grid().height); ++row) {
    for (std::uint32_t column = cell_of(first.x, grid().width); column <= cell_of(last.x, grid().width); ++column) {
      const double diagonal = column + row + 1.0;
      const Vec2d from{std::max<double>(first.x, column), std::max<double>(first.y, row)};
      const Vec2d to{std::min(last.x, column + 1.0), std::min(last.y, row + 1.0)};
      for (const double x : {from.x, to.x}) {
        for (const double z : {from.y, to.y}) {
          for (const Vec2d cells : {Vec2d{x, z},
                                    {x, std::clamp(diagonal - x, from.y, to.y)},
                                    {std::clamp(diagonal - z, from.x, to.x), z}}) {
            most = std::max(most, surface(cells).height);
          }
        }
      }
    }
  }
  return most;
}

}  // namespace wayside::routes
