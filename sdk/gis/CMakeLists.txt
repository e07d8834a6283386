wayside_add_sdk_library(gis INTERNAL SOURCES export_place.cpp export_files.cpp LIBRARIES Wayside::georeference)
