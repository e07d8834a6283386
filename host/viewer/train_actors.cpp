#include "train_actors.hpp"

namespace wayside::viewer {
namespace {

Transform frame_of(const Fitting& fitting, const Camera& camera) {
  const CarPose& pose = camera.ride()->pose(fitting.car);
  switch (fitting.mount) {
    case Mount::front_bogie:
      return pose.front_bogie;
    case Mount::rear_bogie:
      return pose.rear_bogie;
    case Mount::coupler:
      return pose.coupler;
    case Mount::cab:
      return camera.panel_frame().value_or(pose.body);
    default:
      return pose.body;
  }
}

}  // namespace

TrainActors::TrainActors(Stage& stage, const Train& train) : stage_(stage) {
  for (const Fitting& fitting : train.fittings) {
    std::vector<ResourceId> meshes;
    for (const Object& object : fitting.rig.objects()) meshes.push_back(stage.pin_mesh(object));
    actors_.push_back({&fitting, std::move(meshes), {Animator(fitting.rig, actors_.size())}});
  }
}

void TrainActors::list(const Camera& camera, const Situation& situation, DrawList& outside, DrawList& cab) {
  for (Actor& actor : actors_) {
    const Fitting& fitting = *actor.fitting;
    const Transform placed = frame_of(fitting, camera) * fitting.transform;
    actor.timed.advance_to(situation.age, [&](const Variable& variable) {
      if (const auto value = situation.value(variable.name, placed.origin)) return *value;
      return camera.ride()->value(variable.name, variable.index, fitting.car);
    });
    const bool inside = fitting.mount == Mount::cab;
    if (camera.in_cab() ? !fitting.seen_from_cab : inside) continue;
    for (const Pose& pose : actor.timed.animator.poses()) {
      const Geometry* shape = stage_.mesh(actor.meshes[pose.object]);
      if (shape != nullptr)
        (inside ? cab : outside).drawings.push_back({shape, placed * pose.transform, pose.texture_shift});
    }
  }
}

}  // namespace wayside::viewer
