// Building the tiles of a layout: meshes in blocks that can be culled, and the graph to drive on.
#pragma once

#include <wayside/roads.hpp>

#include "earthworks.hpp"
#include "layout.hpp"

namespace wayside::roads {

struct Network {
  RoadsData roads;                     ///< A node for each tile that has doors, and an edge for each pair of doors.
  std::vector<std::vector<Pad>> pads;  ///< For each tile, with their banks sized. Empty without earthworks.
};

Network build_network(v1::IHost& host, const Earthworks& earthworks, const Survey& survey, const Layout& layout,
                      std::span<const Content> materials);

}  // namespace wayside::roads
