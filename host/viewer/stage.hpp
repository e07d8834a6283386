// The blocks around the camera: their buffers, built as they enter and freed as they leave, and their animations.
#pragma once

#include <wayside/animator.hpp>

#include "geometry.hpp"

namespace wayside::viewer {

/// One use of a geometry.
struct Drawing {
  const Geometry* geometry = nullptr;
  Transform transform;  ///< Into the world.
  Vec2d texture_shift;
  bool whole = true;  ///< Otherwise only the runs of objects that are shown.
};

/// Valid until the stage's next `advance`.
struct DrawList {
  std::vector<Drawing> drawings;
  std::vector<bool> shown;      ///< By object.
  std::vector<BlockId> blocks;  ///< Those in the picture.
};

/// What animations are told.
struct Situation {
  Vec3d eye;
  double clock = 0;                      ///< Seconds since midnight.
  double age = 0;                        ///< Seconds since animations began.
  std::optional<double> track_position;  ///< Set while riding.
};

class Stage {
 public:
  /// The subject and the textures must outlive it.
  Stage(const Subject& subject, TextureStore& textures);

  /// Builds and frees blocks for a camera at `position`. Throws Failure if they would hold too many vertices, or
  /// if the subject is cancelled.
  void advance(Vec3d position, double viewing_distance);
  /// What is visible, with animations brought up to date. `viewpoint` has the position last advanced to.
  const DrawList& list(const Viewpoint& viewpoint, const Situation& situation);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] std::size_t live_blocks() const { return blocks_.size(); }
  /// On the graphics card.
  [[nodiscard]] std::size_t bytes() const;

 private:
  using SharedGeometry = std::shared_ptr<const Geometry>;

  /// An object too large to copy into its block's buffers.
  struct Landmark {
    ObjectId id;
    SharedGeometry geometry;
  };
  struct Actor {
    ObjectId id;
    Animator animator;
    std::vector<SharedGeometry> shapes;  // As Rig::objects.
    std::optional<double> age;           // At its last update.
  };
  struct LiveBlock {
    Vec3d origin;
    Geometry scenery;
    std::vector<Landmark> landmarks;
    std::vector<Actor> actors;
    std::uint64_t vertices = 0;
  };

  [[nodiscard]] std::uint64_t vertices_in(BlockId id) const;
  LiveBlock build(BlockId id);
  SharedGeometry share(const Object& object);
  void set_signals(const Situation& situation);
  void animate(Actor& actor, const Situation& situation) const;
  void add_poses(const Actor& actor, const Viewpoint& viewpoint);

  const Subject& subject_;
  TextureStore& textures_;
  Placements placements_;
  Scene scene_;
  BlockTracker tracker_;
  std::map<BlockId, LiveBlock> blocks_;
  std::uint64_t vertices_ = 0;  // In those.
  std::unordered_map<const wayside_content*, std::weak_ptr<const Geometry>> shared_;
  std::vector<std::uint32_t> occupied_;
  std::vector<std::uint32_t> aspects_;
  std::vector<ObjectId> visible_;
  DrawList list_;
};

}  // namespace wayside::viewer
