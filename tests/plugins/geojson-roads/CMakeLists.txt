wayside_add_test(geojson_roads SOURCES geojson_roads_test.cpp LIBRARIES Wayside::georeference
                 PLUGINS geojson-roads lanes paving)
