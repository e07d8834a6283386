find_package(Threads REQUIRED)

wayside_add_plugin(roads
  SOURCES alignment.cpp stage.cpp earthworks.cpp ground_mesh.cpp hubs.cpp layout.cpp materials.cpp network.cpp
          paving.cpp plugin.cpp settings.cpp site.cpp survey.cpp
  LIBRARIES Wayside::random Wayside::terrain Threads::Threads)
