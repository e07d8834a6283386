wayside_require(Wayside::text "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(big-archive SOURCES plugin.cpp LIBRARIES Wayside::refpack Wayside::text)
