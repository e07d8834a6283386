wayside_add_plugin(roads
  SOURCES alignment.cpp feeders.cpp given_roads.cpp hubs.cpp layout.cpp network.cpp plugin.cpp settings.cpp survey.cpp
          tile_planner.cpp
  LIBRARIES Wayside::notation Wayside::random Wayside::roadworks)
add_dependencies(roads lanes paving road-routes)
