// The meshes of roads and junctions.
#pragma once

#include <wayside/mesh.hpp>

#include "survey.hpp"

namespace wayside::roads {

/// Gathers one mesh. Its material 0 is the driving surface, and 1 is the verge. Pieces that share a station have the
/// very same vertices there, in one mesh or in two.
class Paver {
 public:
  Paver(const Site& site, Vec2d origin) : site_(site), origin_{snapped(origin.x), snapped(origin.y)} {}

  /// Each of these appends the pads under what it adds.
  void add_road(const Road& road, std::vector<Pad>& pads);
  /// A crossing, a junction, a corner or a dead end, by the number of doors.
  void add_hub(const Hub& hub, Doors doors, std::vector<Pad>& pads);

  [[nodiscard]] Vec3d origin() const { return raised(origin_, 0); }
  MeshData finish();

 private:
  /// A point of a kerb. Kerbs run with the verge on their left.
  struct KerbPoint {
    Vec3d position;
    Vec2d outwards;
  };
  using Kerb = std::vector<KerbPoint>;

  [[nodiscard]] Kerb kerb_between(const Hub& hub, Side from, Side to) const;
  std::uint32_t add_vertex(Vec3d position, Vec3d normal, Vec2d uv);
  void add_corner(const Hub& hub, Side from, Side to, const Kerb& kerb);
  void add_verge(const Kerb& kerb);

  const Site& site_;
  Vec2d origin_;
  MeshData mesh_;
  std::vector<Triangle> verge_;
};

}  // namespace wayside::roads
