#include "stage.hpp"

namespace wayside::viewer {
namespace {

/// How far beyond the viewing distance a block keeps its buffers, in metres.
constexpr double keeping_margin = 200;

/// Copying a small object into its block saves a draw call. For a larger one, the memory matters more.
constexpr std::size_t most_copied_vertices = 2000;

Transform inverse_of_rigid(const Transform& t) {
  const Transform turn{{t.x.x, t.y.x, t.z.x}, {t.x.y, t.y.y, t.z.y}, {t.x.z, t.y.z, t.z.z}};
  return turn * Transform::translation(-t.origin);
}

/// These count Z as openBVE does, northwards.
std::optional<double> camera_variable(std::string_view name, Vec3d to_camera) {
  if (name == "camera_distance") return length(to_camera);
  if (name == "camera_x_distance") return to_camera.x;
  if (name == "camera_y_distance") return to_camera.y;
  if (name == "camera_z_distance") return -to_camera.z;
  if (name == "billboard_x") return std::atan2(to_camera.y, to_camera.z);
  if (name == "billboard_y") return std::atan2(to_camera.z, to_camera.x);
  return std::nullopt;
}

}  // namespace

Stage::Stage(const Subject& subject, TextureStore& textures)
    : subject_(subject),
      textures_(textures),
      placements_(subject.instances.placements()),
      scene_(subject.instances),
      tracker_(keeping_margin) {
  list_.shown.resize(placements_.size());
}

Stage::SharedGeometry Stage::share(const Object& object) {
  std::weak_ptr<const Geometry>& known = shared_[object.record()];
  SharedGeometry geometry = known.lock();
  if (!geometry) known = geometry = std::make_shared<Geometry>(std::array{Piece{object}}, textures_);
  return geometry;
}

std::uint64_t Stage::vertices_in(BlockId id) const {
  std::uint64_t total = 0;
  for (const ObjectId object : scene_.block(id).objects) {
    total += subject_.models[placements_.reference_index(object)].vertices;
  }
  return total;
}

Stage::LiveBlock Stage::build(BlockId id) {
  const SceneBlock block = scene_.block(id);
  const Vec3d origin = scene_.bounds(block.objects.front()).center();
  std::vector<Piece> pieces;
  std::vector<Landmark> landmarks;
  std::vector<Actor> actors;
  for (const ObjectId object : block.objects) {
    check_cancelled(subject_.cancel);
    const Model& model = subject_.models[placements_.reference_index(object)];
    if (model.rig) {
      actors.push_back({object, Animator(*model.rig, object)});
      for (const Object& shape : model.rig->objects()) actors.back().shapes.push_back(share(shape));
    } else if (model.object.mesh().positions().size() > most_copied_vertices) {
      landmarks.push_back({object, share(model.object)});
    } else {
      pieces.push_back({model.object, Transform::translation(-origin) * placements_.transform(object), object});
    }
  }
  return {origin, Geometry(pieces, textures_), std::move(landmarks), std::move(actors), vertices_in(id)};
}

void Stage::advance(Vec3d position, double viewing_distance) {
  if (viewing_distance != scene_.settings().viewing_distance) scene_.set_viewing_distance(viewing_distance);
  const BlockChanges& changes = tracker_.update(scene_, position);
  // Those that leave are freed last, so that a texture which the new ones use too is not loaded again.
  std::vector<decltype(blocks_)::node_type> leaving;
  leaving.reserve(changes.left.size());
  for (const BlockId id : changes.left) vertices_ -= leaving.emplace_back(blocks_.extract(id)).mapped().vertices;

  // Placements and vertices may each be within their limit, and their product far beyond any memory.
  for (const BlockId id : changes.entered) vertices_ += vertices_in(id);
  if (vertices_ > subject_.most_vertices) {
    Error error = over_limit(Limit::vertices, subject_.most_vertices, vertices_, "vertices in view");
    error.message += ", or give a shorter --distance";
    throw Failure(error);
  }

  // Textures load in the order asked for, so the nearest blocks go first.
  std::vector<std::pair<double, BlockId>> entering;
  entering.reserve(changes.entered.size());
  for (const BlockId id : changes.entered) {
    const Square square = scene_.block(id).square;
    entering.emplace_back(std::hypot(square.x - position.x, square.z - position.z), id);
  }
  std::sort(entering.begin(), entering.end());
  for (const auto& [distance, id] : entering) blocks_.emplace(id, build(id));
}

/// The only train on the line is the one that the camera rides.
void Stage::set_signals(const Situation& situation) {
  if (!subject_.railway) return;
  std::vector<std::uint32_t> occupied;
  if (situation.track_position) occupied.push_back(subject_.railway->section_at(*situation.track_position));
  if (occupied == occupied_ && !aspects_.empty()) return;
  occupied_ = std::move(occupied);
  aspects_ = subject_.railway->aspects(occupied_);
}

void Stage::animate(Actor& actor, const Situation& situation) const {
  const Vec3d to_camera = situation.eye - placements_.transform(actor.id).origin;
  const auto read = [&](const Variable& variable) -> double {
    if (variable.name == "time") return situation.clock;
    if (const auto value = camera_variable(variable.name, to_camera)) return *value;
    if (variable.name == "camera_mode") return situation.track_position ? 0 : 1;
    const bool signal = placements_.role(actor.id) == Role::signal && placements_.tag(actor.id) < aspects_.size();
    return signal && variable.name == "section" ? aspects_[placements_.tag(actor.id)] : 0;
  };
  if (!actor.age) actor.animator.update(0, read);
  if (const double seconds = situation.age - actor.age.value_or(0); seconds > 0 || actor.age) {
    actor.animator.update(seconds, read);
  }
  actor.age = situation.age;
}

void Stage::add_poses(const Actor& actor, const Viewpoint& viewpoint) {
  for (const Pose& pose : actor.animator.poses()) {
    Transform transform = placements_.transform(actor.id) * pose.transform;
    if (pose.track_offset != 0 && subject_.railway) {
      const Rail rail = subject_.railway->rail(0);
      const double from = placements_.track(actor.id).position;
      transform =
          rail.at(from + pose.track_offset).transform() * inverse_of_rigid(rail.at(from).transform()) * transform;
    }
    const Geometry& shape = *actor.shapes[pose.object];
    if (shape.bounds().empty() || (viewpoint.frustum && !viewpoint.frustum->touches(transform.box(shape.bounds())))) {
      continue;
    }
    list_.drawings.push_back({&shape, transform, pose.texture_shift});
  }
}

const DrawList& Stage::list(const Viewpoint& viewpoint, const Situation& situation) {
  for (const ObjectId id : visible_) list_.shown[id] = false;
  scene_.visible_objects(viewpoint, visible_);
  for (const ObjectId id : visible_) list_.shown[id] = true;

  list_.drawings.clear();
  scene_.visible_blocks(viewpoint, list_.blocks);
  for (const BlockId id : list_.blocks) {
    const LiveBlock& block = blocks_.at(id);
    list_.drawings.push_back({&block.scenery, Transform::translation(block.origin), {}, false});
    for (const Landmark& each : block.landmarks) {
      if (list_.shown[each.id]) list_.drawings.push_back({each.geometry.get(), placements_.transform(each.id)});
    }
  }

  // An actor may have moved far from the box that the scene has for it, so each pose is culled by itself.
  set_signals(situation);
  for (auto& [id, block] : blocks_) {
    for (Actor& actor : block.actors) {
      if (viewpoint.track && !viewpoint.track->shows(placements_.track(actor.id))) continue;
      animate(actor, situation);
      add_poses(actor, viewpoint);
    }
  }
  return list_;
}

std::size_t Stage::bytes() const {
  std::size_t total = 0;
  for (const auto& [id, block] : blocks_) total += block.scenery.bytes();
  for (const auto& [record, known] : shared_) {
    if (const SharedGeometry geometry = known.lock()) total += geometry->bytes();
  }
  return total;
}

}  // namespace wayside::viewer
