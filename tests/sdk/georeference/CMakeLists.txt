wayside_add_test(georeference SOURCES georeference_test.cpp LIBRARIES Wayside::georeference)
