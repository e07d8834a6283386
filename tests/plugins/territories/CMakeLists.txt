wayside_add_test(territories SOURCES territories_test.cpp PLUGINS color-key image territories)
