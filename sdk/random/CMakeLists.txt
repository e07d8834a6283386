wayside_add_sdk_library(random SOURCES noise.cpp)
