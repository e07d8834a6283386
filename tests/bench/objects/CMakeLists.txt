if(TARGET bve-object)
  wayside_add_benchmark(host objects SOURCES objects.cpp PLUGINS bve-object)
endif()
