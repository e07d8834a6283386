// Draping flat pieces on the terrain, which beyond its edge goes on at the height of that edge.
#pragma once

#include <wayside/mesh.hpp>

#include "layout.hpp"

namespace wayside::sage {

enum class DrapeRule {
  ground,  ///< Pieces are cut along the terrain's triangles, so they lie on it everywhere.
  level,   ///< The game's way: cross-sections are level, at the highest ground under them.
};

double ground_height(const Heightfield& terrain, Vec2d at);
/// The height of a road's middle, before it is lifted. A level road is taken to clear the ground all round.
double road_height(const Heightfield& terrain, DrapeRule rule, Vec2d at, double half_width);

/// How one template's pieces become a mesh.
struct Draping {
  DrapeRule rule = DrapeRule::ground;
  Vec3d origin;             ///< Of the mesh.
  double lift = 0;          ///< Above the ground.
  double texture_span = 1;  ///< The length that the atlas covers.
};

/// About how many heights road_height reads.
double road_height_work(DrapeRule rule, double half_width);
/// About how many vertices or heights draping a piece takes, from its size alone.
double drape_work(const Heightfield& terrain, DrapeRule rule, const Piece& piece);

/// Appends a piece to `mesh`. Gives how many vertices it weighed, kept or not.
std::size_t drape(const Heightfield& terrain, const Draping& how, const Piece& piece, MeshData& mesh);

}  // namespace wayside::sage
