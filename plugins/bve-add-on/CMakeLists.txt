wayside_require(Wayside::bve "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(bve-add-on SOURCES plugin.cpp routes.cpp LIBRARIES Wayside::bve)
