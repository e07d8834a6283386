wayside_require(Wayside::text "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(territories SOURCES plugin.cpp image.cpp text_grid.cpp regions.cpp landmass.cpp division.cpp
                   LIBRARIES Wayside::random Wayside::territory_art Wayside::text)
