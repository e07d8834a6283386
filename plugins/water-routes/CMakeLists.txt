wayside_add_plugin(water-routes
  SOURCES plugin.cpp sea.cpp clearance.cpp lanes.cpp network.cpp locks.cpp sweep.cpp detours.cpp sea_surface.cpp meshes.cpp
  LIBRARIES Wayside::random Wayside::territory_art)
