find_package(ZLIB)
wayside_require(ZLIB_FOUND zlib1g-dev)

wayside_add_test(sage_map
  SOURCES container_test.cpp corpus_test.cpp geometry_test.cpp graph_test.cpp limits_test.cpp markings_test.cpp
          road_surface.cpp templates_test.cpp
  LIBRARIES ZLIB::ZLIB
  PLUGINS sage-map big-archive grid-map)
