// All that a stream can hand out: its blocks, the meshes and textures that they need, and how each of those is made.
#pragma once

#include <deque>

#include "content/hash.hpp"
#include "scene/batching.hpp"
#include "scene/jobs.hpp"
#include "scene/scenery.hpp"

namespace wayside::streaming {

struct Recipe {
  bool is_texture = false;
  std::uint64_t bytes = 0;           ///< A guess, which is 0 for a texture.
  std::vector<ResourceId> textures;  ///< Those that a mesh's materials name.
  Work work;                         ///< It throws nothing, and may run on any thread while the catalog lives.
};

/// One placement of a terrain. Its tiles are the blocks from `first` on.
struct PlacedTerrain {
  std::span<const Tile> tiles;
  BlockId first = 0;
  double cell = 0;  ///< The longer side of the finest cell, in the world.
};

class Catalog {
 public:
  /// `scene` holds the scenery's instances.
  Catalog(Host& host, std::shared_ptr<const SceneryData> scenery, const Scene& scene, StreamSettings settings);

  [[nodiscard]] std::span<const StreamBlock> blocks() const { return blocks_; }
  /// Those of a block's parts, each once.
  [[nodiscard]] std::span<const ResourceId> meshes_of(BlockId block) const { return block_meshes_[block]; }
  [[nodiscard]] std::span<const PlacedTerrain> terrains() const { return terrains_; }
  [[nodiscard]] const Recipe& recipe(ResourceId id) const { return recipes_[id]; }
  [[nodiscard]] std::size_t resource_count() const { return recipes_.size(); }
  /// Of the scenery's objects and placements, which stay in memory.
  [[nodiscard]] std::uint64_t fixed_bytes() const { return fixed_bytes_; }

  ResourceId texture_of(const Reference& reference, bool opaque);
  ResourceId mesh_of(const Object& object);
  /// Lets go of an object that was added since the constructor, and frees its id. False for any other id.
  bool forget(ResourceId id);

 private:
  /// How one of the scenery's models is drawn.
  struct Form {
    std::shared_ptr<const Shape> merged;  // Set if it is copied into each block's mesh.
    std::vector<ResourceId> meshes;       // Otherwise: its own, its rig's or its tiles'.
  };

  ResourceId add(Recipe recipe);
  std::shared_ptr<const Shape> shape_of(const Object& object);
  Form form_of(const Model& model);
  ResourceId add_merged(std::span<const ObjectId> objects, Vec3d origin);
  void add_block(const Scene& scene, BlockId id);
  void add_terrain(ObjectId object);

  Host& host_;
  std::shared_ptr<const SceneryData> scenery_;
  StreamSettings settings_;
  std::vector<Form> forms_;  // By model.
  std::vector<StreamBlock> blocks_;
  std::vector<std::vector<ResourceId>> block_meshes_;
  std::deque<ResourceId> merged_ids_;  // For parts to point at.
  std::vector<PlacedTerrain> terrains_;
  std::deque<Recipe> recipes_;
  std::unordered_map<host::Hash, ResourceId, host::Hash::Bucket> textures_;
  std::unordered_map<const wayside_content*, ResourceId> meshes_;
  std::size_t own_resources_ = 0;
  std::vector<ResourceId> spare_;
  std::uint64_t shape_bytes_ = 0;
  std::uint64_t fixed_bytes_ = 0;
};

}  // namespace wayside::streaming
