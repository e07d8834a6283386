// A train to ride, with all that is drawn of it loaded.
#pragma once

#include <wayside/driving.hpp>
#include <wayside/rig.hpp>

namespace wayside::viewer {

/// What on a train an object is fixed to.
enum class Mount { body, front_bogie, rear_bogie, coupler, cab };

/// One object of a train, still or animated.
struct Fitting {
  Rig rig;
  std::uint32_t car = 0;
  Mount mount = Mount::body;
  Transform transform;         ///< Into the mount's space.
  bool seen_from_cab = false;  ///< For one on the outside.
};

struct Train {
  Consist consist;
  TrainControls controls;
  double length = 0;
  std::vector<Fitting> fittings;
  std::optional<PanelLayout> panel;  ///< Set if its cab is flat.
};

}  // namespace wayside::viewer
