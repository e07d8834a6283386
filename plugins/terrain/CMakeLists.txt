wayside_add_plugin(terrain SOURCES landforms.cpp plugin.cpp LIBRARIES Wayside::random)
