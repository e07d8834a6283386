find_package(PNG QUIET)
wayside_require(PNG_FOUND libpng-dev)

wayside_add_benchmark(water water SOURCES water.cpp LIBRARIES PNG::PNG PLUGINS color-key image territories water-routes)
