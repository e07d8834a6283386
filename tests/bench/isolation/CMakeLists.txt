if(TARGET bve-route AND TARGET models)
  wayside_add_benchmark(isolation isolation SOURCES isolation.cpp
                        PLUGINS animated-textures bve-animated bve-object bve-route color-key image models)
endif()
