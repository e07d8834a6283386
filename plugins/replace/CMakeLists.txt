wayside_add_plugin(replace SOURCES plugin.cpp table.cpp LIBRARIES Wayside::notation)
