wayside_add_test(host
  SOURCES bad_plugins_test.cpp cache_test.cpp content_test.cpp discovery_test.cpp dispatch_test.cpp executor_test.cpp
          files_test.cpp inheritance_test.cpp isolation_test.cpp long_use_test.cpp parameters_test.cpp roles_test.cpp)
target_sources(host_test PRIVATE stream_terrain_test.cpp stream_test.cpp)
add_dependencies(host_test test_plugins terrain-model)

add_test(NAME Host.IncludesRunOneWay COMMAND tests/host/check-layers WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
