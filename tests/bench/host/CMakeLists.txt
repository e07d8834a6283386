find_package(OpenSceneGraph QUIET COMPONENTS osgDB)
find_package(tomlplusplus REQUIRED)
wayside_require(OPENSCENEGRAPH_FOUND libopenscenegraph-dev)

wayside_add_benchmark(host host SOURCES host.cpp
  LIBRARIES ${OPENSCENEGRAPH_LIBRARIES} tomlplusplus::tomlplusplus PLUGINS image color-key)
target_include_directories(bench_host SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
