// Where a route's objects, sounds and trains are.
#pragma once

#include <wayside/ihost.hpp>

namespace bve_route {

/// Absolute paths, of folders that need not exist.
struct Folders {
  std::string route;
  std::string objects;
  std::string sounds;
  std::vector<std::string> trains;  ///< In the order in which they are searched.
};

/// Climbs from the folder of the call's source. Outside any known layout, all files lie beside the route.
/// `more_trains` are the embedder's folders of trains.
Folders find_folders(wayside::v1::IHost& host, std::span<const std::string> more_trains);

/// The path of the train's folder that a route calls `name`. Empty if there is none.
std::string find_train(wayside::v1::IHost& host, const Folders& folders, std::string_view name);

}  // namespace bve_route
