// Where a route's objects, sounds and trains are.
#pragma once

#include <wayside/ihost.hpp>

namespace bve_route {

/// Absolute paths, of folders that need not exist.
struct Folders {
  std::string route;
  std::string objects;
  std::string sounds;
  std::string trains;
};

/// Climbs from the folder of the call's source. Outside any known layout, all files lie beside the route.
Folders find_folders(wayside::v1::IHost& host);

}  // namespace bve_route
