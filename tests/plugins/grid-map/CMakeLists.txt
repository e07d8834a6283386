wayside_add_test(grid_map SOURCES grid_map_test.cpp PLUGINS color-key grid-map sage-map tube)
