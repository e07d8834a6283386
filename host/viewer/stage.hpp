// What the stream hands over, kept on the graphics card, and the animations of the blocks that show.
#pragma once

#include <map>

#include <wayside/animator.hpp>

#include "geometry.hpp"
#include "subject.hpp"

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
  std::vector<BlockId> blocks;  ///< Those of the scene that are in the picture.
  std::size_t tiles = 0;        ///< Of terrain, in the picture.
};

/// What animations are told.
struct Situation {
  Vec3d eye;
  double clock = 0;                      ///< Seconds since midnight.
  double age = 0;                        ///< Seconds since animations began.
  std::optional<double> track_position;  ///< Set while riding.
};

/// What to do about meshes and textures that have not come yet.
enum class Patience { wait, draw_without };

class Stage {
 public:
  /// The subject must outlive it.
  Stage(Host& host, const Subject& subject, Reporter report);

  /// Uploads and frees for a camera at `eye` that counts its distance from `position`. The first call waits for the
  /// meshes, and each waits for those of props. Throws Failure if there would be too many vertices, or if the subject
  /// is cancelled.
  void advance(Vec3d position, Vec3d eye, double viewing_distance, Patience patience);
  /// What is visible, with animations brought up to date. `viewpoint` has the position last advanced to.
  const DrawList& list(const Viewpoint& viewpoint, const Situation& situation);

  /// Objects to draw with the subject from now on. One that was there before keeps its buffers.
  void set_props(std::span<const Piece> props);
  /// A texture that stays until this handle goes, which must be before the stage does. Null for an empty reference.
  std::shared_ptr<const GpuTexture> pin(const Reference& texture);

  [[nodiscard]] const Stream& stream() const { return stream_; }

 private:
  struct Actor {
    const StreamPart* part;
    Animator animator;
    std::optional<double> age;  // At its last update.
  };

  void check_vertices(Vec3d position);
  void apply(const StreamChanges& changes);
  void set_signals(const Situation& situation);
  void animate(Actor& actor, const Situation& situation) const;
  void add_poses(const Actor& actor, const Viewpoint& viewpoint);

  const Subject& subject_;
  Reporter report_;
  Placements placements_;
  Stream stream_;
  std::vector<std::uint64_t> vertices_;  // By block of the scene.
  bool started_ = false;
  GpuTextures textures_;
  std::unordered_map<ResourceId, Geometry> meshes_;
  std::map<BlockId, std::vector<Actor>> actors_;
  std::vector<std::pair<ResourceId, Transform>> props_;
  std::vector<std::uint32_t> occupied_;
  std::vector<std::uint32_t> aspects_;
  std::vector<ObjectId> visible_;
  DrawList list_;
};

}  // namespace wayside::viewer
