wayside_add_plugin(water-routes
  SOURCES plugin.cpp sea.cpp lanes.cpp network.cpp locks.cpp sweep.cpp detours.cpp meshes.cpp
  LIBRARIES Wayside::random Wayside::territory_art)
