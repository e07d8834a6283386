// From the doors of a layout to a graph of centre lines.
#pragma once

#include <wayside/roads.hpp>

#include "layout.hpp"

namespace wayside::roads {

struct Network {
  RoadsData roads;                  ///< A node for each tile that has doors, and an edge for each pair of doors.
  std::vector<double> crossfall{};  ///< For each point.
};

Network build_network(v1::IHost& host, const Site& site, const Survey& survey, const Layout& layout);

}  // namespace wayside::roads
