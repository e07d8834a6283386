#include <wayside/scene.hpp>

#include "scene/rect.hpp"

namespace wayside {

BlockTracker::BlockTracker(double margin) : margin_(margin) {
  if (!(margin >= 0)) {
    throw Failure({Status::invalid, "a block tracker's margin must be 0 or more, not " + std::to_string(margin)});
  }
}

const BlockChanges& BlockTracker::update(const Scene& scene, Vec3d position) {
  changes_.left.clear();
  changes_.entered.clear();

  const double distance = scene.settings().viewing_distance + margin_;
  std::erase_if(held_, [&](BlockId id) {
    const SceneBlock block = scene.block(id);
    const bool near = scene::Rect::under(block.bounds).near(scene::Rect::under(position), distance);
    if (near && block.revision == revisions_[id]) return false;
    revisions_[id] = 0;
    changes_.left.push_back(id);
    return true;
  });

  scene.visible_blocks({position}, in_view_);
  for (const BlockId id : in_view_) {
    if (id >= revisions_.size()) revisions_.resize(std::size_t{id} + 1);
    if (revisions_[id] != 0) continue;
    revisions_[id] = scene.block(id).revision;
    held_.push_back(id);
    changes_.entered.push_back(id);
  }
  return changes_;
}

}  // namespace wayside
