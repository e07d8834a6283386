wayside_add_plugin(railway-model SOURCES plugin.cpp track.cpp LIBRARIES Wayside::geometry)
