wayside_add_benchmark(roads roads SOURCES roads.cpp LIBRARIES Wayside::random PLUGINS roads)
