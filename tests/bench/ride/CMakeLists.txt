if(TARGET wayside_renderer AND TARGET bve-route)
  wayside_add_benchmark(ride ride SOURCES ride.cpp LIBRARIES wayside_renderer
                        PLUGINS bve-route bve-object image color-key)
endif()
