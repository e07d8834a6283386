wayside_add_plugin(animated-textures SOURCES flipbook.cpp plugin.cpp)
