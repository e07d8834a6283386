// The short roads by which tiles join the given roads.
#pragma once

#include "survey.hpp"

namespace wayside::roads {

/// It leaves a tile's hub on a side that has no usable door, and meets a given road at a right angle.
struct Feeder {
  std::size_t tile = 0;
  Side side = 0;
  Road road;  ///< From the hub's mouth to the junction.
  GivenRoads::Point junction;
  std::vector<std::size_t> taken;  ///< The other tiles that it enters, which can then have no roads of their own.
};

/// The best of each tile that can have one, the cheapest first. Throws Failure on cancellation.
std::vector<Feeder> find_feeders(v1::IHost& host, const Site& site, const Survey& survey);

/// Whether two of them would touch, or their junctions would.
bool collide(const Feeder& a, const Feeder& b, const Settings& settings);

}  // namespace wayside::roads
