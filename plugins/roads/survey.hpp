// The slope constraint: where each tile would have its doors, and which of them a road can reach.
#pragma once

#include "hubs.hpp"

namespace wayside::roads {

/// Throws Failure if there are too many.
TileGrid fit_tiles(v1::IHost& host, const HeightGrid& grid, double size);

/// Whether a door is far enough ahead of a mouth for the road to stay clear of the tile's other roads.
bool faces(const Station& mouth, Vec2d door, Side side, const Settings& settings);

/// A door is usable if a road can be aligned to it from the hubs on both sides. Those roads do not depend on a tile's
/// other doors, so every combination of usable doors can be built.
class Survey {
 public:
  /// Throws Failure on cancellation.
  Survey(v1::IHost& host, const Site& site, const TileGrid& tiles);

  [[nodiscard]] const TileGrid& tiles() const { return tiles_; }
  [[nodiscard]] const Hub& hub(std::size_t tile) const { return hubs_[tile]; }
  [[nodiscard]] Doors usable_doors(std::size_t tile) const;
  /// Of the road from hub to hub through a usable door.
  [[nodiscard]] double cost(std::size_t tile, Side side) const { return link(tile, side).cost; }
  /// A usable door, heading out of the tile.
  [[nodiscard]] Station exit(std::size_t tile, Side side) const {
    return leads(side) ? link(tile, side).door : link(tile, side).door.reversed();
  }

 private:
  struct Link {
    Station door;  // Heading east or south.
    double cost = Box::unbounded;
  };

  static constexpr bool leads(Side side) { return side == 1 || side == 2; }
  [[nodiscard]] const Link& link(std::size_t tile, Side side) const {
    return leads(side) ? links_[tile][side - 1] : links_[tiles_.neighbour(tile, side)][opposite(side) - 1];
  }
  [[nodiscard]] Link find_link(const Site& site, std::size_t tile, Side side) const;

  TileGrid tiles_;
  std::vector<Hub> hubs_;
  std::vector<std::array<Link, 2>> links_;
};

}  // namespace wayside::roads
