// Roads and junctions as OpenDRIVE has them. A way becomes a road, and a turn a connecting road of one lane.
#pragma once

#include <wayside/ihost.hpp>

#include "plan_view.hpp"
#include "profile.hpp"
#include "structures.hpp"

namespace wayside::opendrive {

/// Roads and junctions share one run of numbers, from 1.
using Id = std::uint64_t;

/// The end of a lane that a connecting road meets.
struct Contact {
  Id road = 0;
  bool at_start = false;
  int lane = 0;
};

struct Road {
  Id id = 0;
  std::string name;
  bool left_hand = false;
  double length = 0;
  std::vector<Geometry> plan;
  Profile elevation, superelevation;
  /// The lanes' widths, from the middle outwards. Together they are centred on the reference line.
  std::vector<double> left, right;
  Profile widening;  ///< A factor on those widths.
  std::vector<Structure> structures;

  std::array<Id, 2> junctions{};      ///< Of a way: at its start and its end, or 0 where it leads nowhere.
  Id inside = 0;                      ///< Of a connecting road: its junction.
  std::array<Contact, 2> contacts{};  ///< Of a connecting road: where it comes from, and where it leads.

  /// From the reference line leftwards to the line between `left` and `right`.
  [[nodiscard]] double lane_offset() const;
  /// The number of a connecting road's lane.
  [[nodiscard]] int own_lane() const { return left_hand ? 1 : -1; }
};

struct Network {
  std::vector<Road> roads;
  Box extent;  ///< Of the lanes, in the world's space.
  Id next_id = 1;
};

/// Adds the ways and turns of a layer that has lanes.
void add_layer(v1::IHost& host, const Roads& roads, Network& network);

}  // namespace wayside::opendrive
