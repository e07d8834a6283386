wayside_add_plugin(tube SOURCES
  airspace.cpp clearance.cpp corridor.cpp crossings.cpp elevation.cpp grid.cpp landmarks.cpp layer.cpp legs.cpp
  networks.cpp obstacles.cpp pictures.cpp plugin.cpp problems.cpp profile.cpp rings.cpp router.cpp search.cpp
  session.cpp site.cpp smoothing.cpp surroundings.cpp traverse.cpp turns.cpp ways.cpp works.cpp
  LIBRARIES Wayside::geometry Wayside::number_text)
