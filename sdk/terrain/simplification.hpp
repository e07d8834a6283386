// Few triangles for a chunk of terrain, by greedy insertion (Garland and Heckbert): add the sample that the surface
// misses by most, until none is missed by more than is allowed.
#pragma once

#include <wayside/sdk/terrain.hpp>

#include "delaunay.hpp"

namespace wayside::sdk::terrain {

struct Tolerance {
  double height_error = 0;  ///< In metres, above or below.
  std::vector<bool> kept;   ///< For each sample of the heightfield, whether it must be a vertex. Empty if none must.
};

/// The corners of the cells that the box of some triangle of `draped` lies over. Empty if nothing is draped.
std::vector<bool> samples_under(v1::IHost& host, const HeightGrid& grid, const Placements& draped);

/// Triangles over the samples of `cells`, numbered row after row, that cover just what the heightfield's own do. The
/// samples used along a border depend on nothing but the samples on and by it, so two chunks agree on them.
/// Throws Failure if the call is cancelled.
std::vector<Triangle> simplify(v1::IHost& host, const Heightfield& ground, const CellRange& cells,
                               const Tolerance& tolerance);

}  // namespace wayside::sdk::terrain
