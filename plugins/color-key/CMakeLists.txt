wayside_add_plugin(color-key SOURCES plugin.cpp keying.cpp)
