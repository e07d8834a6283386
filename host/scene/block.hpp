// The objects of one block, and the test of each against a viewpoint.
#pragma once

#include <wayside/scene.hpp>

#include "scene/rect.hpp"

namespace wayside::scene {

/// The point of a box that decides its block: the centre, or for an endless box the point nearest the origin.
inline Vec3d anchor_of(const Box& box) {
  const auto middle = [](double low, double high) {
    const double half_way = low / 2 + high / 2;
    return std::isfinite(half_way) ? half_way : std::clamp(0.0, low, high);
  };
  return {middle(box.min.x, box.max.x), 0, middle(box.min.z, box.max.z)};
}

/// Objects lie in slots with no gaps, so that a block wholly in view is copied in one piece.
class Block {
 public:
  Block() = default;
  /// Boxes are kept relative to `origin`.
  explicit Block(Vec3d origin) : origin_(origin) {}

  /// Takes the next slot. `anchor` is that of the box.
  void add(ObjectId object, const Box& box, Vec3d anchor, const TrackRange& track);
  /// Moves the last object into the slot.
  void remove(std::size_t slot);

  [[nodiscard]] std::span<const ObjectId> objects() const { return objects_; }
  [[nodiscard]] Box box(std::size_t slot) const;
  [[nodiscard]] const Box& bounds() const { return bounds_; }

  /// Whether the block as a whole is visible.
  [[nodiscard]] bool visible(const Viewpoint& viewpoint, double distance) const;
  /// Appends the objects that are visible.
  void collect(const Viewpoint& viewpoint, double distance, std::vector<ObjectId>& found) const;

 private:
  struct LocalBox {
    float min_x, min_z, max_x, max_z, min_y, max_y;
  };

  void cover(const Box& box, Vec3d anchor, const TrackWindow& seen);
  void refit();
  void collect_by_distance(Vec3d position, double distance, std::vector<ObjectId>& found) const;

  std::vector<ObjectId> objects_;
  std::vector<LocalBox> boxes_;
  std::vector<TrackWindow> tracks_;  // Empty until some object has a range.
  Vec3d origin_;
  Box bounds_;
  Rect anchors_;                                              // A point of every object lies in here.
  TrackWindow any_track_{Box::unbounded, -Box::unbounded};    // The least start and the greatest end.
  TrackWindow every_track_{-Box::unbounded, Box::unbounded};  // The greatest start and the least end.
  std::size_t removed_ = 0;                                   // Since the last refit.
};

}  // namespace wayside::scene
