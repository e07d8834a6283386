wayside_add_plugin(terrain-model SOURCES plugin.cpp LIBRARIES Wayside::terrain)
