wayside_add_test(heightmap SOURCES heightmap_test.cpp PLUGINS color-key heightmap image)
