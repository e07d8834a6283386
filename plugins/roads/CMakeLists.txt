wayside_add_plugin(roads
  SOURCES alignment.cpp hubs.cpp layout.cpp network.cpp plugin.cpp settings.cpp survey.cpp
  LIBRARIES Wayside::random Wayside::roadworks)
add_dependencies(roads lanes paving)
