// A large heightfield as a quadtree of tiles, which a plugin meshes one by one.
#pragma once

#include <mutex>

#include <wayside/heightfield.hpp>
#include <wayside/host.hpp>

namespace wayside::streaming {

/// A rectangle of cells, meshed with a vertex at every `stride` samples. Its border has every sample, so that it meets
/// a neighbour of any stride.
struct Tile {
  std::uint32_t column = 0;
  std::uint32_t row = 0;
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  std::uint32_t stride = 1;
  Box bounds;                           ///< Relative to the grid's origin.
  std::vector<std::uint32_t> children;  ///< Those quarters that have data, at half the stride.

  /// If it has no holes.
  [[nodiscard]] std::uint64_t vertices() const;
};

class TerrainTiles {
 public:
  /// Smaller heightfields are modelled whole.
  static constexpr std::uint64_t fewest_samples = std::uint64_t{1025} * 1025 + 1;

  /// The plugin that models heightfields, if it can also do so in tiles. Otherwise empty.
  static std::string tiler_of(const Host& host);

  /// It reads every height. Throws Failure.
  TerrainTiles(Host& host, const Heightfield& ground, const std::string& tiler, const CallOptions& options);

  /// The root is first, and each comes before its children. None if there is no data.
  [[nodiscard]] std::span<const Tile> tiles() const { return tiles_; }
  [[nodiscard]] const HeightGrid& grid() const { return grid_; }
  /// Relative to the grid's origin. [any thread]
  Outcome<Content> mesh(const Tile& tile, const std::stop_token& cancel) const;

 private:
  Box add(const Heightfield& ground, std::uint32_t column, std::uint32_t row, std::uint32_t stride);

  HeightGrid grid_;
  std::vector<Tile> tiles_;
  mutable std::mutex mutex_;
  mutable Session session_;
};

}  // namespace wayside::streaming
