// Blocks in a quadtree, each with the list of those that can be seen from it.
#pragma once

#include "scene/block.hpp"
#include "scene/quadtree.hpp"

namespace wayside::scene {

class Index {
 public:
  /// Where an object is. `block` is `none` for one with an empty box.
  struct Address {
    BlockId block = none;
    std::uint32_t slot = 0;
  };

  explicit Index(SceneSettings settings);

  ObjectId add(const Box& box, const TrackRange& track);
  void move(ObjectId object, const Box& box, const TrackRange& track);
  void remove(ObjectId object);
  void set_viewing_distance(double metres);

  /// Calls `visit` with the id and the Block of each one that is visible.
  template <class Visit>
  void visit_visible(const Viewpoint& viewpoint, Visit&& visit) const {
    const Vec3d at = viewpoint.position;
    if (!std::isfinite(at.x) || !std::isfinite(at.z)) return;
    const auto offer = [&](BlockId id) {
      if (leaves_[id].block.visible(viewpoint, settings_.viewing_distance)) visit(id, leaves_[id].block);
    };
    if (const Leaf* own = leaf_with_list_at(at)) {
      for (const BlockId id : own->sees) offer(id);
    } else {
      tree_.search(Rect::under(at), settings_.viewing_distance, [&](BlockId id) {
        if (!leaves_[id].wide) offer(id);
      });
    }
    for (const BlockId id : wide_) offer(id);
  }

  /// Calls `visit` with the id and the box of each object whose box passes `test`, which must then pass every box
  /// around it too.
  template <class Test, class Visit>
  void visit_objects(const Test& test, const Visit& visit) const {
    const auto search_block = [&](BlockId id) {
      const Block& block = leaves_[id].block;
      if (!test(block.bounds())) return;
      for (std::size_t slot = 0; slot < block.objects().size(); ++slot) {
        if (const Box box = block.box(slot); test(box)) visit(block.objects()[slot], box);
      }
    };
    const auto test_column = [&](const Rect& rect) {
      return test(Box{{rect.min_x, -Box::unbounded, rect.min_z}, {rect.max_x, Box::unbounded, rect.max_z}});
    };
    tree_.search(test_column, [&](BlockId id) {
      if (!leaves_[id].wide) search_block(id);
    });
    for (const BlockId id : wide_) search_block(id);
  }

  /// Throws Failure if there is no such object.
  [[nodiscard]] Address address(ObjectId object) const;
  [[nodiscard]] Box bounds(ObjectId object) const;
  [[nodiscard]] Box bounds() const;
  [[nodiscard]] SceneBlock describe(BlockId id) const;
  [[nodiscard]] Square root() const { return square(tree_.root_corner(), tree_.root_size()); }
  [[nodiscard]] const SceneSettings& settings() const { return settings_; }
  [[nodiscard]] std::size_t object_count() const { return addresses_.size() - spare_objects_.size(); }
  [[nodiscard]] std::size_t block_count() const { return leaves_.size() - spare_leaves_.size(); }

 private:
  struct Leaf {
    Block block;
    std::uint64_t revision = 0;  // 0 for a spare leaf.
    Cell cell;
    Rect reach;  // The square and the bounds, with room to grow. Lists are made from this. Empty for a wide block.
    bool wide = false;
    std::vector<BlockId> sees;  // Every block whose reach is within the viewing distance of this one's square.
  };

  [[nodiscard]] Cell cell_at(Vec3d point) const;
  [[nodiscard]] Square square(Cell corner, std::int64_t cells = 1) const;
  [[nodiscard]] Rect area(Cell cell) const;
  [[nodiscard]] bool keeps_lists() const;
  [[nodiscard]] double list_distance() const;
  [[nodiscard]] const Leaf* leaf_with_list_at(Vec3d point) const;

  Address attach(ObjectId object, const Box& box, const TrackRange& track);
  void detach(Address from);
  BlockId leaf_for(Cell cell);
  BlockId make_leaf(Cell cell);
  void make_list(Leaf& leaf) const;
  void fit_reach(BlockId id);
  void set_reach(BlockId id, const Rect& reach, bool wide);

  SceneSettings settings_;
  Vec3d origin_;  // The corner of cell 0, 0.
  Quadtree tree_;
  std::vector<Leaf> leaves_;
  std::vector<BlockId> spare_leaves_;
  std::vector<BlockId> wide_;  // Blocks that would be in too many lists. Every query tests them.
  std::vector<Address> addresses_;
  std::vector<ObjectId> spare_objects_;
  std::array<BlockId, 64> recent_{};  // Guesses by a cell's low bits: an object usually goes near the last ones.
  std::uint64_t revision_ = 0;
};

}  // namespace wayside::scene
