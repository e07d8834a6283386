// Laying lanes along stretches and through junctions, into a Lanes record.
#pragma once

#include <wayside/heightfield.hpp>

#include "network.hpp"
#include "turn_curve.hpp"

namespace wayside::lanes {

struct Surface {
  bool left_hand = false;
  double camber = 0;
  Heightfield ground;  ///< If it is not an empty handle, the roads are painted on it.
};

/// The lanes of one direction of a way, which are numbered on from the kerb.
struct Carriageway {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// Ways and junctions are numbered in the order in which they are added, and the ways come first.
class LaneRecord {
 public:
  LaneRecord(v1::IHost& host, Surface surface) : host_(host), surface_(std::move(surface)) {}

  void add_way(const Stretch& stretch);
  void add_junction(const Junction& junction, std::span<const Stretch> stretches);
  /// Through the junction that was added last.
  void add_turn(std::uint32_t from, std::uint32_t to, TurnKind kind);

  [[nodiscard]] bool left_hand() const { return surface_.left_hand; }
  [[nodiscard]] Carriageway arriving(Arm arm) const { return carriageways_[arm.stretch][1 - arm.end]; }
  [[nodiscard]] Carriageway leaving(Arm arm) const { return carriageways_[arm.stretch][arm.end]; }
  /// From a way into the junction at one of its ends.
  [[nodiscard]] Vec2d heading_in(Arm arm) const;

  [[nodiscard]] Result<Lanes> seal() const;

 private:
  [[nodiscard]] Line stations_of(const Stretch& stretch) const;
  [[nodiscard]] Vec3d on_ground(Vec3d point, bool on_bridge) const;
  [[nodiscard]] std::span<const Vec3d> line_of(std::uint32_t lane) const;
  void add_lane(Lane lane, double width, std::span<const Vec3d> line);

  v1::IHost& host_;
  Surface surface_;
  std::vector<Way> ways_;
  std::vector<std::array<Carriageway, 2>> carriageways_;  // For each way: forward, then backward.
  std::vector<bool> is_bridge_;                           // For each way.
  std::vector<Vec3d> way_points_, points_, junctions_;
  std::vector<std::uint32_t> way_edges_, junction_nodes_;
  std::vector<Lane> lanes_;
  std::vector<double> widths_;
  std::vector<Turn> turns_;
  Vec2d junction_slope_;  // Of the last one.
};

/// Adds the turns that traffic may take through the junction that was added last.
void add_turns(const Junction& junction, LaneRecord& record);

}  // namespace wayside::lanes
