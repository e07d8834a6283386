wayside_add_plugin(terrain-model SOURCES plugin.cpp tiles.cpp LIBRARIES Wayside::terrain)
