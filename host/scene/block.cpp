#include "scene/block.hpp"

#include <cfloat>

namespace wayside::scene {
namespace {

constexpr TrackWindow everywhere{-Box::unbounded, Box::unbounded};

/// A float that is no less than `value`, and at most two steps above it.
float at_least(double value) {
  const double raised = value + std::abs(value) * FLT_EPSILON + FLT_MIN;
  if (std::abs(raised) <= FLT_MAX) return static_cast<float>(raised);
  return value < 0 ? -FLT_MAX : std::numeric_limits<float>::infinity();
}

float at_most(double value) { return -at_least(-value); }

bool overlap(const TrackWindow& a, const TrackWindow& b) { return a.start <= b.end && b.start <= a.end; }

}  // namespace

void Block::cover(const Box& box, Vec3d anchor, const TrackWindow& seen) {
  bounds_.min = {std::min(bounds_.min.x, box.min.x), std::min(bounds_.min.y, box.min.y),
                 std::min(bounds_.min.z, box.min.z)};
  bounds_.max = {std::max(bounds_.max.x, box.max.x), std::max(bounds_.max.y, box.max.y),
                 std::max(bounds_.max.z, box.max.z)};
  anchors_ = anchors_.joined(Rect::under(anchor));
  any_track_ = {std::min(any_track_.start, seen.start), std::max(any_track_.end, seen.end)};
  every_track_ = {std::max(every_track_.start, seen.start), std::min(every_track_.end, seen.end)};
}

void Block::add(ObjectId object, const Box& box, Vec3d anchor, const TrackRange& track) {
  const std::size_t slot = objects_.size();
  if (slot == objects_.capacity()) {
    // Doubling would leave more than a quarter of a large scene's memory unused.
    const std::size_t capacity = slot + slot / 2 + 4;
    objects_.reserve(capacity);
    boxes_.reserve(capacity);
  }
  const TrackWindow seen = track.has_range() ? TrackWindow{track.start, track.end} : everywhere;
  if (track.has_range() || !tracks_.empty()) {
    tracks_.reserve(objects_.capacity());
    tracks_.resize(slot, everywhere);
    tracks_.push_back(seen);
  }
  const Vec3d low = box.min - origin_;
  const Vec3d high = box.max - origin_;
  boxes_.push_back(
      {at_most(low.x), at_most(low.z), at_least(high.x), at_least(high.z), at_most(low.y), at_least(high.y)});
  objects_.push_back(object);
  cover(box, anchor, seen);
}

void Block::remove(std::size_t slot) {
  const auto close_gap = [slot](auto& list) {
    list[slot] = list.back();
    list.pop_back();
  };
  close_gap(objects_);
  close_gap(boxes_);
  if (!tracks_.empty()) close_gap(tracks_);
  // Bounds that are too large are still right, so a crowded block shares the cost of refitting among many removals.
  constexpr std::size_t objects_per_removal = 64;
  if (++removed_ * objects_per_removal >= objects_.size()) refit();
}

void Block::refit() {
  removed_ = 0;
  bounds_ = {};
  anchors_ = {};
  any_track_ = {Box::unbounded, -Box::unbounded};
  every_track_ = everywhere;
  for (std::size_t slot = 0; slot < objects_.size(); ++slot) {
    const Box each = box(slot);
    cover(each, anchor_of(each), tracks_.empty() ? everywhere : tracks_[slot]);
  }
}

Box Block::box(std::size_t slot) const {
  const LocalBox& local = boxes_[slot];
  return {origin_ + Vec3d{local.min_x, local.min_y, local.min_z},
          origin_ + Vec3d{local.max_x, local.max_y, local.max_z}};
}

bool Block::visible(const Viewpoint& viewpoint, double distance) const {
  return Rect::under(bounds_).near(Rect::under(viewpoint.position), distance) &&
         (!viewpoint.track || overlap(*viewpoint.track, any_track_)) &&
         (!viewpoint.frustum || viewpoint.frustum->touches(bounds_));
}

/// At the rim of the view about half of the objects pass, in no pattern, so this loop has no branch to mispredict.
void Block::collect_by_distance(Vec3d position, double distance, std::vector<ObjectId>& found) const {
  const double x = position.x - origin_.x;
  const double z = position.z - origin_.z;
  const double limit = distance * distance;
  std::size_t count = found.size();
  found.resize(count + objects_.size());
  for (std::size_t slot = 0; slot < objects_.size(); ++slot) {
    const LocalBox& local = boxes_[slot];
    const double gap_x = std::min<double>(std::max<double>(x, local.min_x), local.max_x) - x;
    const double gap_z = std::min<double>(std::max<double>(z, local.min_z), local.max_z) - z;
    found[count] = objects_[slot];
    count += gap_x * gap_x + gap_z * gap_z <= limit ? 1U : 0U;
  }
  found.resize(count);
}

void Block::collect(const Viewpoint& viewpoint, double distance, std::vector<ObjectId>& found) const {
  const bool by_distance = !anchors_.all_near(viewpoint.position, distance);
  const bool by_track = viewpoint.track && !tracks_.empty() && !overlap(*viewpoint.track, every_track_);
  const bool by_frustum = viewpoint.frustum && !viewpoint.frustum->contains(bounds_);
  if (!by_track && !by_frustum) {
    if (by_distance) return collect_by_distance(viewpoint.position, distance, found);
    found.insert(found.end(), objects_.begin(), objects_.end());
    return;
  }
  for (std::size_t slot = 0; slot < objects_.size(); ++slot) {
    if (by_track && !overlap(*viewpoint.track, tracks_[slot])) continue;
    const Box each = box(slot);
    if (by_distance && !Rect::under(each).near(Rect::under(viewpoint.position), distance)) continue;
    if (!by_frustum || viewpoint.frustum->touches(each)) found.push_back(objects_[slot]);
  }
}

}  // namespace wayside::scene
