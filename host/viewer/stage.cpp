#include "stage.hpp"

namespace wayside::viewer {
namespace {

/// A cell of terrain then spans 2 to 8 pixels of a picture of the usual size.
constexpr double terrain_detail = 0.004;

/// A picture must be whole, so there is no budget: limits.vertices stands in its place.
StreamSettings stream_settings() {
  GLint side = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  return {.budget_bytes = UINT64_MAX,
          .terrain_detail = terrain_detail,
          .largest_texture = static_cast<std::uint32_t>(side),
          .premultiply = true};
}

Transform inverse_of_rigid(const Transform& t) {
  const Transform turn{{t.x.x, t.y.x, t.z.x}, {t.x.y, t.y.y, t.z.y}, {t.x.z, t.y.z, t.z.z}};
  return turn * Transform::translation(-t.origin);
}

}  // namespace

std::optional<double> Situation::value(std::string_view name, Vec3d origin) const {
  if (name == "time") return clock;
  if (name == "camera_mode") return in_cab ? 0 : 1;
  // These count Z as openBVE does, northwards.
  const Vec3d to_camera = eye - origin;
  if (name == "camera_distance") return length(to_camera);
  if (name == "camera_x_distance") return to_camera.x;
  if (name == "camera_y_distance") return to_camera.y;
  if (name == "camera_z_distance") return -to_camera.z;
  if (name == "billboard_x") return std::atan2(to_camera.y, to_camera.z);
  if (name == "billboard_y") return std::atan2(to_camera.z, to_camera.x);
  return std::nullopt;
}

Stage::Stage(Host& host, const Subject& subject, Reporter report)
    : subject_(subject),
      report_(std::move(report)),
      placements_(subject.scenery.instances()),
      stream_(host, subject.scenery, stream_settings()),
      vertices_(stream_.scene().block_count()) {
  if (subject.train) {
    signalling_.emplace(*subject.railway, static_cast<std::uint32_t>(subject.train->consist.car_count()));
  }
  list_.shown.resize(placements_.size());
  for (ObjectId id = 0; id < placements_.size(); ++id) {
    const Mesh mesh = Object(placements_[id].reference.wrapped()).mesh();
    // A closed surface has two triangles to a vertex, but a file may list any number.
    const std::size_t count = std::max(mesh.positions().size(), mesh.triangles().size() / 2);
    if (const auto block = stream_.scene().block_of(id)) vertices_[*block] += count;
  }
}

/// Placements and vertices may each be within their limit, and their product far beyond any memory.
void Stage::check_vertices(Vec3d position) {
  std::uint64_t total = 0;
  stream_.scene().visible_blocks({position}, list_.blocks);
  for (const BlockId id : list_.blocks) total += vertices_[id];
  if (total <= subject_.most_vertices) return;
  Error error = over_limit(Limit::vertices, subject_.most_vertices, total, "vertices in view");
  error.message += ", or give a shorter --distance";
  throw Failure(error);
}

void Stage::apply(const StreamChanges& changes) {
  for (const Diagnostic& problem : changes.diagnostics) report_(problem);
  for (const StreamBlock* block : changes.left) actors_.erase(block->id);
  for (const ResourceId id : changes.freed) {
    if (meshes_.erase(id) == 0) textures_[id] = {};
  }
  for (const StreamMesh* mesh : changes.meshes) {
    if (mesh->failed) throw Failure(failed("a mesh could not be made, so the picture would have a gap"));
    meshes_.try_emplace(mesh->id, *mesh, textures_);
  }
  for (const StreamTexture* texture : changes.textures) textures_[texture->id] = GpuTexture(*texture);
  for (const StreamBlock* block : changes.entered) {
    for (const StreamPart& part : block->parts) {
      if (part.rig != nullptr) actors_[block->id].push_back({&part, {Animator(*part.rig, part.object)}});
    }
  }
}

void Stage::advance(Vec3d position, Vec3d eye, double viewing_distance, Patience patience) {
  stream_.set_viewing_distance(viewing_distance);
  check_vertices(position);
  const StreamStatistics& figures = stream_.statistics();
  const auto can_draw = [&] {
    if (patience == Patience::wait) return figures.pending_meshes + figures.pending_textures == 0;
    const auto has_come = [&](const auto& prop) { return meshes_.contains(prop.first); };
    return (started_ || figures.pending_meshes == 0) && std::all_of(props_.begin(), props_.end(), has_come);
  };
  for (;; stream_.wait(subject_.cancel)) {
    // A picture that needs nothing new is left for the painter to cancel.
    if (!started_ || !can_draw()) check_cancelled(subject_.cancel);
    apply(stream_.update(position, eye));
    if (can_draw()) break;
  }
  started_ = true;
}

void Stage::set_props(std::span<const Piece> props) {
  for (const auto& [id, transform] : props_) stream_.unpin(id);
  props_.clear();
  for (const Piece& piece : props) props_.emplace_back(stream_.pin(piece.object), piece.transform);
}

std::shared_ptr<const GpuTexture> Stage::pin(const Reference& texture) {
  if (!texture) return nullptr;
  const ResourceId id = stream_.pin(texture);
  return {&textures_[id], [this, id](const GpuTexture*) { stream_.unpin(id); }};
}

const Geometry* Stage::mesh(ResourceId id) const {
  const auto found = meshes_.find(id);
  return found == meshes_.end() ? nullptr : &found->second;
}

/// The only train on the line is the one that the camera rides.
void Stage::set_signals(const Situation& situation) {
  if (!subject_.railway) return;
  if (signalling_) {
    const double front = *situation.track_position;
    const auto aspects = signalling_->aspects(front, front - subject_.train->length, situation.clock);
    return aspects_.assign(aspects.begin(), aspects.end());
  }
  std::vector<std::uint32_t> occupied;
  if (situation.track_position) occupied.push_back(subject_.railway->section_at(*situation.track_position));
  if (occupied == occupied_ && !aspects_.empty()) return;
  occupied_ = std::move(occupied);
  subject_.railway->aspects(occupied_, aspects_);
}

void Stage::animate(Actor& actor, const Situation& situation) const {
  actor.timed.advance_to(situation.age, [&](const Variable& variable) -> double {
    if (const auto value = situation.value(variable.name, actor.part->transform.origin)) return *value;
    const bool signal =
        placements_.role(actor.part->object) == Role::signal && placements_.tag(actor.part->object) < aspects_.size();
    return signal && variable.name == "section" ? aspects_[placements_.tag(actor.part->object)] : 0;
  });
}

void Stage::add_poses(const Actor& actor, const Viewpoint& viewpoint) {
  for (const Pose& pose : actor.timed.animator.poses()) {
    Transform transform = actor.part->transform * pose.transform;
    if (pose.track_offset != 0 && subject_.railway) {
      const Rail rail = subject_.railway->rail(0);
      const double from = placements_.track(actor.part->object).position;
      transform =
          rail.at(from + pose.track_offset).transform() * inverse_of_rigid(rail.at(from).transform()) * transform;
    }
    const Geometry& shape = meshes_.at(actor.part->meshes[pose.object]);
    if (shape.bounds().empty() || (viewpoint.frustum && !viewpoint.frustum->touches(transform.box(shape.bounds())))) {
      continue;
    }
    list_.drawings.push_back({&shape, transform, pose.texture_shift});
  }
}

DrawList& Stage::list(const Viewpoint& viewpoint, const Situation& situation) {
  for (const ObjectId id : visible_) list_.shown[id] = false;
  stream_.scene().visible_objects(viewpoint, visible_);
  for (const ObjectId id : visible_) list_.shown[id] = true;

  list_.drawings.clear();
  list_.tiles = 0;
  stream_.scene().visible_blocks(viewpoint, list_.blocks);
  for (const StreamBlock* block : stream_.blocks()) {
    if (viewpoint.frustum && !viewpoint.frustum->touches(block->bounds)) continue;
    if (block->terrain) ++list_.tiles;
    for (const StreamPart& part : block->parts) {
      const bool merged = part.object == StreamPart::merged;
      if (part.rig != nullptr || (!merged && !list_.shown[part.object])) continue;
      list_.drawings.push_back({&meshes_.at(part.meshes.front()), part.transform, {}, !merged || block->terrain});
    }
  }
  for (const auto& [id, transform] : props_) list_.drawings.push_back({&meshes_.at(id), transform});

  // An actor may have moved far from the box that the scene has for it, so each pose is culled by itself.
  set_signals(situation);
  for (auto& [id, actors] : actors_) {
    for (Actor& actor : actors) {
      if (viewpoint.track && !viewpoint.track->shows(placements_.track(actor.part->object))) continue;
      animate(actor, situation);
      add_poses(actor, viewpoint);
    }
  }
  return list_;
}

}  // namespace wayside::viewer
