wayside_add_sdk_library(terrain SOURCES terrain.cpp delaunay.cpp simplification.cpp)
