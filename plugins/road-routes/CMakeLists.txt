wayside_add_plugin(road-routes
  SOURCES ground.cpp guide.cpp network.cpp planner.cpp plugin.cpp profile.cpp route.cpp search.cpp settings.cpp
          smoothing.cpp
  LIBRARIES Wayside::notation Wayside::random Wayside::roadworks)
