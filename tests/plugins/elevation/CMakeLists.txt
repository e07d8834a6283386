wayside_add_test(elevation SOURCES elevation_test.cpp export_test.cpp formats_test.cpp without_gdal_test.cpp
                 LIBRARIES Wayside::georeference
                 PLUGINS color-key elevation elevation-without-gdal heightmap image)
