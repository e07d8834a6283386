// Which blocks a camera needs, and which of those to draw.
#pragma once

#include "scene/catalog.hpp"

namespace wayside::streaming {

struct Need {
  bool spare = false;   ///< Only within the margin: worth keeping, and not drawn.
  double distance = 0;  ///< On the map. A tile has its parent's, since the four replace that one together.
  BlockId block = 0;

  friend auto operator<=>(const Need&, const Need&) = default;
};

class Selection {
 public:
  /// The catalog and the scene must outlive it.
  Selection(const Catalog& catalog, const Scene& scene, const StreamSettings& settings);

  /// `kept` is how many of the last needs are still held.
  void move(Vec3d position, Vec3d eye, std::size_t kept);
  /// The most urgent first. A tile comes after its parent.
  [[nodiscard]] std::span<const Need> needs() const { return needs_; }
  /// Replaces `shown`. A tile stands in for its children until all of them are `ready`, which is by block.
  void show(const std::vector<bool>& ready, std::vector<const StreamBlock*>& shown) const;

 private:
  [[nodiscard]] double distance_to(BlockId block) const;
  /// With `slack`, for what is only worth keeping.
  [[nodiscard]] bool splits(const PlacedTerrain& terrain, std::uint32_t tile, bool slack) const;
  void select(const PlacedTerrain& terrain, std::uint32_t tile, Need need);
  void show(const PlacedTerrain& terrain, std::uint32_t tile, const std::vector<bool>& ready,
            std::vector<const StreamBlock*>& shown) const;

  const Catalog& catalog_;
  const Scene& scene_;
  double margin_;
  double terrain_detail_;
  Vec3d position_;
  Vec3d eye_;
  std::vector<Need> needs_;
  std::vector<BlockId> in_view_;
  std::vector<BlockId> last_;
  std::vector<bool> held_;  // By block, during a move.
};

}  // namespace wayside::streaming
