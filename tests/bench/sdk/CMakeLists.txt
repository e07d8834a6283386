if(TARGET wayside_cli)
  wayside_add_benchmark(sdk plugin_rebuild SOURCES plugin_rebuild.cpp PLUGINS wayside_cli)
endif()
