wayside_add_plugin(terrain SOURCES plugin.cpp LIBRARIES Wayside::random)
