#include <wayside/scene.hpp>

#include "scene/rect.hpp"

namespace wayside {

struct scene::Tracking {
  double margin = 0;
  std::vector<BlockId> held;
  std::vector<std::uint64_t> revisions;  // By block; 0 for one that is not held.
  std::vector<BlockId> in_view;
  BlockChanges changes;
};

BlockTracker::BlockTracker(double margin) : tracking_(std::make_unique<scene::Tracking>(scene::Tracking{margin})) {
  if (!(margin >= 0)) {
    throw Failure({Status::invalid, "a block tracker's margin must be 0 or more, not " + std::to_string(margin)});
  }
}

BlockTracker::BlockTracker(BlockTracker&& other) noexcept = default;
BlockTracker& BlockTracker::operator=(BlockTracker&& other) noexcept = default;
BlockTracker::~BlockTracker() = default;

std::span<const BlockId> BlockTracker::held() const { return tracking_->held; }

const BlockChanges& BlockTracker::update(const Scene& scene, Vec3d position) {
  scene::Tracking& own = *tracking_;
  own.changes.left.clear();
  own.changes.entered.clear();

  const double distance = scene.settings().viewing_distance + own.margin;
  std::erase_if(own.held, [&](BlockId id) {
    const SceneBlock block = scene.block(id);
    const bool near = scene::Rect::under(block.bounds).near(scene::Rect::under(position), distance);
    if (near && block.revision == own.revisions[id]) return false;
    own.revisions[id] = 0;
    own.changes.left.push_back(id);
    return true;
  });

  scene.visible_blocks({position}, own.in_view);
  for (const BlockId id : own.in_view) {
    if (id >= own.revisions.size()) own.revisions.resize(std::size_t{id} + 1);
    if (own.revisions[id] != 0) continue;
    own.revisions[id] = scene.block(id).revision;
    own.held.push_back(id);
    own.changes.entered.push_back(id);
  }
  return own.changes;
}

}  // namespace wayside
