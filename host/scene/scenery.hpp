// What a Scenery holds.
#pragma once

#include <wayside/stream.hpp>

#include "scene/terrain_tiles.hpp"

namespace wayside::streaming {

/// One distinct object, which many placements may share.
struct Model {
  Object object;
  Box bounds;
  std::optional<Rig> rig;                       ///< For an animated object.
  std::unique_ptr<const TerrainTiles> terrain;  ///< For one that stands for a heightfield.
};

struct SceneryData {
  Instances instances;
  Placements placements{instances};
  std::vector<Model> models;         ///< By Placements::reference_index.
  std::vector<Diagnostic> problems;  ///< Those that the traversal's report lacks.
};

}  // namespace wayside::streaming
