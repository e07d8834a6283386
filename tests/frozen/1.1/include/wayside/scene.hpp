// The object manager: which objects a camera can see, by way of a quadtree of blocks.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <wayside/host/export.hpp>
#include <wayside/placement.hpp>
#include <wayside/scene/frustum.hpp>

namespace wayside {

/// Small numbers, fit to index an array with. That of a removed object or an emptied block is used again.
using ObjectId = std::uint32_t;
using BlockId = std::uint32_t;

/// How far a scene sees, and how it groups its objects.
struct SceneSettings {
  double viewing_distance = 600;  ///< In metres, on the map: height does not count. From 0 to infinity.
  double block_size = 100;        ///< The side of a block, in metres. From 0.001 to 10^9.
};

/// The stretch of track whose objects are shown, in metres of track position.
struct TrackWindow {
  double start = 0;
  double end = 0;

  static constexpr TrackWindow around(double position, double behind, double ahead) {
    return {position - behind, position + ahead};
  }
  [[nodiscard]] constexpr bool shows(const TrackRange& range) const {
    return !range.has_range() || (range.start <= end && start <= range.end);
  }
};

/// Something is visible if its box is within the viewing distance of `position`, and passes each test that is set.
struct Viewpoint {
  Vec3d position{};
  std::optional<Frustum> frustum{};
  std::optional<TrackWindow> track{};
};

/// A square on the map, by its least X and Z.
struct Square {
  double x = 0;
  double z = 0;
  double size = 0;
};

/// A leaf of the quadtree.
struct SceneBlock {
  Square square{};                      ///< Holds the centre of each object.
  Box bounds{};                         ///< Holds each object whole, so it may overhang the square.
  std::span<const ObjectId> objects{};  ///< Valid until the scene changes.
  std::uint64_t revision = 0;           ///< Differs after any change to the block, also if its id is used again.
};

/// A ray in the world's space.
struct Ray {
  Vec3d origin{};
  Vec3d direction{};              ///< Of any length but 0.
  double reach = Box::unbounded;  ///< How far it goes, in metres.
};

/// Where a ray first meets an object.
struct RayHit {
  ObjectId object = 0;
  double distance = 0;  ///< From the ray's origin, in metres.
  Vec3d position{};
  Vec3d normal{};                           ///< Of length 1, on the side that the ray came from.
  std::optional<std::uint32_t> triangle{};  ///< In the object's mesh. Unset if its box was hit.
};

namespace scene {
class Index;
struct Tracking;
}  // namespace scene

/// An index of boxes. Any number of threads may query it while none changes it. Settings out of range and ids that are
/// not in use throw Failure.
class WAYSIDE_HOST_API Scene {
 public:
  explicit Scene(SceneSettings settings = {});
  /// Holds what Host::traverse gave. Each object's id is its index in `instances.placements()`.
  explicit Scene(const Instances& instances, SceneSettings settings = {});
  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene&& other) noexcept;
  ~Scene();

  /// An object whose box is empty gets an id, and is never visible.
  ObjectId add(const Box& bounds, const TrackRange& track = {});
  /// Gives an object another box and track range. It keeps its id.
  void move(ObjectId object, const Box& bounds, const TrackRange& track = {});
  void remove(ObjectId object);
  void set_viewing_distance(double metres);

  /// Replaces `blocks` with those whose bounds are visible, in no particular order.
  void visible_blocks(const Viewpoint& viewpoint, std::vector<BlockId>& blocks) const;
  /// Replaces `objects` with those that are visible, block by block.
  void visible_objects(const Viewpoint& viewpoint, std::vector<ObjectId>& objects) const;

  /// The nearest object on a ray, whatever the viewing distance and track ranges. If `shapes` is what the scene was
  /// made from, its objects are tested by their triangles, where they were placed and at rest. Any other object counts
  /// as its box.
  [[nodiscard]] std::optional<RayHit> cast_ray(const Ray& ray, const Instances& shapes = {}) const;
  /// Replaces `objects` with those that touch a box, in no particular order. They are tested as by `cast_ray`.
  void objects_in(const Box& box, std::vector<ObjectId>& objects, const Instances& shapes = {}) const;

  /// With no objects and a revision of 0 if there is no such block.
  [[nodiscard]] SceneBlock block(BlockId block) const;
  /// Unset for an object whose box is empty.
  [[nodiscard]] std::optional<BlockId> block_of(ObjectId object) const;
  /// The object's box, which is kept in single precision relative to its block and rounded outward.
  [[nodiscard]] Box bounds(ObjectId object) const;
  /// The box around all blocks. It reads each of them.
  [[nodiscard]] Box bounds() const;
  /// The quadtree's root. Its size is 0 while there are no blocks.
  [[nodiscard]] Square root() const;
  [[nodiscard]] const SceneSettings& settings() const;
  [[nodiscard]] std::size_t object_count() const;
  [[nodiscard]] std::size_t block_count() const;

 private:
  std::unique_ptr<scene::Index> index_;
};

/// Handle `left` first: a block whose objects changed leaves, and enters again if it is in view.
struct BlockChanges {
  std::vector<BlockId> left{};
  std::vector<BlockId> entered{};
};

/// Follows one camera through one scene. A block enters when it comes within the viewing distance, whichever way the
/// camera faces, and leaves once it is `margin` metres beyond that.
class WAYSIDE_HOST_API BlockTracker {
 public:
  explicit BlockTracker(double margin = 100);
  BlockTracker(BlockTracker&& other) noexcept;
  BlockTracker& operator=(BlockTracker&& other) noexcept;
  ~BlockTracker();

  /// What has changed since the last call. Valid until the next.
  const BlockChanges& update(const Scene& scene, Vec3d position);
  /// The blocks that have entered and not left.
  [[nodiscard]] std::span<const BlockId> held() const;

 private:
  std::unique_ptr<scene::Tracking> tracking_;
};

}  // namespace wayside
