find_package(ZLIB QUIET)
wayside_require(Wayside::report nlohmann-json3-dev)
wayside_require(ZLIB_FOUND zlib1g-dev)

wayside_add_plugin(json
  SOURCES plugin.cpp declared.cpp layers.cpp object.cpp train.cpp
  LIBRARIES Wayside::driving Wayside::notation Wayside::report ZLIB::ZLIB)
add_dependencies(json layers)
