wayside_require(Wayside::text "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(grid-map SOURCES plugin.cpp LIBRARIES Wayside::text)
