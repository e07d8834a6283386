#include "scenery.hpp"

#include <wayside/object.hpp>

namespace simulator {

namespace {

/// A renderer would upload the block's meshes here.
std::size_t count_triangles(const SceneBlock& block, const Placements& placements) {
  std::size_t triangles = 0;
  for (const ObjectId id : block.objects)
    triangles += Object(placements[id].reference.wrapped()).mesh().triangles().size();
  return triangles;
}

}  // namespace

Scenery::Scenery(const Instances& instances)
    : placements_(instances.placements()), scene_(instances, {.viewing_distance = 600}) {}

void Scenery::look_from(const Transform& cab, double position) {
  const BlockChanges& changes = tracker_.update(scene_, cab.origin);
  for (const BlockId id : changes.left) buffers_.erase(id);
  for (const BlockId id : changes.entered) buffers_[id] = count_triangles(scene_.block(id), placements_);
  entered_ += changes.entered.size();
  left_ += changes.left.size();

  scene_.visible_objects({cab.origin, Frustum::perspective(cab, 0.8, 16.0 / 9), TrackWindow::around(position, 50, 600)},
                         visible_);
}

std::string Scenery::view() const {
  std::size_t triangles = 0;
  for (const auto& [id, count] : buffers_) triangles += count;
  return std::to_string(visible_.size()) + " objects in view, " + std::to_string(triangles) + " triangles in " +
         std::to_string(buffers_.size()) + " blocks";
}

std::string Scenery::totals() const {
  return std::to_string(entered_) + " blocks entered, " + std::to_string(left_) + " left, " +
         std::to_string(buffers_.size()) + " still held";
}

}  // namespace simulator
