wayside_add_benchmark(roads lanes SOURCES lanes.cpp LIBRARIES Wayside::random PLUGINS geojson-roads lanes opendrive)
