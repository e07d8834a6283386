wayside_add_sdk_library(roadworks INTERNAL SOURCES ground.cpp groups.cpp places.cpp stage.cpp style.cpp
                        LIBRARIES Wayside::georeference)
