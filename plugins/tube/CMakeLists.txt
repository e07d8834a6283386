wayside_add_plugin(tube SOURCES
  clearance.cpp crossings.cpp grid.cpp landmarks.cpp networks.cpp obstacles.cpp pictures.cpp plugin.cpp profile.cpp
  rings.cpp router.cpp search.cpp session.cpp site.cpp smoothing.cpp turns.cpp
  LIBRARIES Wayside::geometry)
