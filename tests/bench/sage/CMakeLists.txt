find_package(ZLIB)
wayside_require(ZLIB_FOUND zlib1g-dev)

wayside_add_benchmark(sage sage_map SOURCES sage_map.cpp LIBRARIES Wayside::refpack ZLIB::ZLIB PLUGINS lanes sage-map)
