// The train's objects on the stage, each animated as the ride goes.
#pragma once

#include "camera.hpp"
#include "stage.hpp"

namespace wayside::viewer {

class TrainActors {
 public:
  /// Pins the train's meshes for as long as the stage lives. Both must outlive it.
  TrainActors(Stage& stage, const Train& train);

  /// Animates them all, and appends those that the camera can see: the cab to `cab`, and the rest to `outside`.
  void list(const Camera& camera, const Situation& situation, DrawList& outside, DrawList& cab);

 private:
  struct Actor {
    const Fitting* fitting;
    std::vector<ResourceId> meshes;  // One for each of its rig's objects.
    TimedAnimator timed;
  };

  const Stage& stage_;
  std::vector<Actor> actors_;
};

}  // namespace wayside::viewer
