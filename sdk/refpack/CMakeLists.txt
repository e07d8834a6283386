wayside_add_sdk_library(refpack SOURCES refpack.cpp)
