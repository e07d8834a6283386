wayside_add_test(geojson SOURCES geojson_test.cpp LIBRARIES Wayside::georeference PLUGINS geojson geojson-roads lanes)
