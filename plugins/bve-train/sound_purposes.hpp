// Each sound that an openBVE train can have: its names in the files, and what Wayside calls it.
#pragma once

#include <wayside/driving.hpp>

namespace bve_train {

struct Emitter {
  wayside::SoundAnchor anchor;
  wayside::Vec3d offset;
  double radius;
};

struct Purpose {
  std::string_view name;
  std::string_view section;  ///< Of sound.cfg, in lower case and without spaces, as are the keys. May be empty.
  std::string_view keys;     ///< With commas between them. Empty if the section's keys are the indices.
  /// Its names where there is no sound.cfg, without `.wav`, of which the first that exists counts. If the keys are
  /// the indices, what comes before the index.
  std::string_view files;
  Emitter emitter;
  bool loops = false;
  std::uint32_t index = 0;

  [[nodiscard]] bool is_numbered() const { return !section.empty() && keys.empty(); }
};

std::span<const Purpose> purposes();

}  // namespace bve_train
