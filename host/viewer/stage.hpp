// What the stream hands over, kept on the graphics card, and the animations of the blocks that show.
#pragma once

#include <map>

#include <wayside/animator.hpp>
#include <wayside/line.hpp>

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
  std::optional<double> track_position;  ///< Of the camera while it rides, or of the front of its train.
  bool in_cab = false;

  /// The time, or a variable of the camera's for an object at `origin`. Nothing for other names.
  [[nodiscard]] std::optional<double> value(std::string_view name, Vec3d origin) const;
};

/// An animator that may miss frames, and catches up.
struct TimedAnimator {
  Animator animator;
  std::optional<double> age;  ///< At its last update.

  template <class Read>
  void advance_to(double now, const Read& read) {
    if (!age) animator.update(0, read);
    if (const double seconds = now - age.value_or(0); seconds > 0 || age) animator.update(seconds, read);
    age = now;
  }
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
  DrawList& list(const Viewpoint& viewpoint, const Situation& situation);

  /// Objects to draw with the subject from now on. One that was there before keeps its buffers.
  void set_props(std::span<const Piece> props);
  /// A texture that stays until this handle goes, which must be before the stage does. Null for an empty reference.
  std::shared_ptr<const GpuTexture> pin(const Reference& texture);
  /// An object's own mesh, which stays as long as the stage.
  ResourceId pin_mesh(const Object& object) { return stream_.pin(object); }
  /// Null until it has come.
  [[nodiscard]] const Geometry* mesh(ResourceId id) const;

  [[nodiscard]] const Stream& stream() const { return stream_; }

 private:
  struct Actor {
    const StreamPart* part;
    TimedAnimator timed;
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
  std::optional<Signalling> signalling_;  // For a train.
  std::vector<std::uint32_t> occupied_;
  std::vector<std::uint32_t> aspects_;
  std::vector<ObjectId> visible_;
  DrawList list_;
};

}  // namespace wayside::viewer
