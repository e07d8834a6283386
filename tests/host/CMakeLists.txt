wayside_add_test(host
  SOURCES bad_plugins_test.cpp cache_test.cpp content_test.cpp discovery_test.cpp dispatch_test.cpp executor_test.cpp
          files_test.cpp inheritance_test.cpp isolation_test.cpp long_use_test.cpp parameters_test.cpp roles_test.cpp)
target_sources(host_test PRIVATE stream_terrain_test.cpp stream_test.cpp)
target_sources(host_test PRIVATE paths_test.cpp)
target_link_libraries(host_test PRIVATE Wayside::notation)
if(WIN32)
  target_sources(host_test PRIVATE windows/system.cpp windows/windows_test.cpp)
  set_source_files_properties(windows/system.cpp windows/windows_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(host_test PRIVATE posix/system.cpp)
endif()
add_dependencies(host_test test_plugins terrain-model)

add_test(NAME Host.IncludesRunOneWay COMMAND tests/host/check-layers WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
