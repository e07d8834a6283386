// From the doors of a layout to a graph of centre lines.
#pragma once

#include "layout.hpp"

namespace wayside::roads {

struct Network {
  /// The given roads, parted at their feeders. Then a node for each tile that has a road, and an edge for each pair of
  /// doors and each feeder.
  RoadsData roads{};
  std::vector<RoadSpan> spans{};
  std::vector<double> crossfall{};  ///< For each point.
};

Network build_network(v1::IHost& host, const Site& site, const Survey& survey, const Layout& layout);

}  // namespace wayside::roads
