wayside_add_sdk_library(roadworks INTERNAL SOURCES ground.cpp stage.cpp style.cpp)
