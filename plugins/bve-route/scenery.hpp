// The objects that a route has placed, until they are handed to the host with their ranges of visibility.
#pragma once

#include <deque>

#include <wayside/railway.hpp>

#include "catalog.hpp"

namespace bve_route {

/// In openBVE's space.
struct Placed {
  Transform transform;
  double position = 0;
  std::int64_t block = 0;
  Vec3f along{0, 0, 1};  ///< The direction of the track, in the object's own space.
  Model model = 0;
  Role role = Role::scenery;
  std::uint32_t tag = 0;
};

/// Places it all. For Disposal::accurate that loads each model, to measure it.
void place_scenery(v1::IHost& host, const Catalog& catalog, const std::deque<Placed>& scenery, Disposal disposal,
                   double block_length);

}  // namespace bve_route
