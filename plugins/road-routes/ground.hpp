// The natural ground and what is in a road's way on it.
#pragma once

#include "settings.hpp"

namespace wayside::routes {

/// Only water can be crossed, by a bridge.
enum class Obstacle : std::uint8_t { none, water, no_data, forbidden, edge };

/// The ground under a point of a centre line.
struct Spot {
  double height = 0;
  double highest = 0;  ///< Under the whole road. Only known without earthworks.
  Vec2d slope;         ///< Rise over run along x and z.
  double factor = 1;   ///< Of the cost of anything that is built here.
  Obstacle obstacle = Obstacle::none;

  [[nodiscard]] bool blocked() const { return obstacle > Obstacle::water; }
};

/// Most of a terrain has no obstacle near it. That is found out block by block, when a block is first asked about.
class Ground {
 public:
  Ground(const Heightfield& terrain, const Settings& settings);

  [[nodiscard]] const HeightGrid& grid() const { return terrain_.grid(); }
  /// An obstacle counts if it is under any part of the road.
  [[nodiscard]] Spot at(Vec2d point);
  /// The nearest point at which the road is wholly on the terrain.
  [[nodiscard]] Vec2d inside(Vec2d point) const {
    return {std::clamp(point.x, first_.x, last_.x), std::clamp(point.y, first_.y, last_.y)};
  }
  /// True only if there is no obstacle and no costly area within `reach` of a point along x and z.
  [[nodiscard]] bool plain_around(Vec2d point, double reach);
  /// The worst obstacle on a straight line.
  [[nodiscard]] Obstacle obstacle_between(Vec2d from, Vec2d to);

 private:
  enum class Block : std::uint8_t { unknown, plain, mixed };

  [[nodiscard]] Vec2d in_cells(Vec2d point) const {
    return {(point.x - grid().origin_x) * per_metre_.x, (point.y - grid().origin_z) * per_metre_.y};
  }
  [[nodiscard]] bool is_plain(std::uint32_t block_column, std::uint32_t block_row);
  [[nodiscard]] Spot surface(Vec2d cells) const;
  [[nodiscard]] Obstacle natural_obstacle(Vec2d low, Vec2d high) const;
  [[nodiscard]] double highest(Vec2d low, Vec2d high) const;

  const Heightfield& terrain_;
  const Settings& settings_;
  Vec2d margin_;
  Vec2d first_, last_;
  Vec2d per_metre_;
  unsigned block_shift_ = 2;
  std::size_t blocks_across_;
  std::vector<Block> blocks_;
};

}  // namespace wayside::routes
