wayside_add_plugin(grid-map SOURCES plugin.cpp LIBRARIES Wayside::text)
