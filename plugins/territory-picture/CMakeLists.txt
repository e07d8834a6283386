wayside_require(Wayside::text "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(territory-picture SOURCES plugin.cpp drawing.cpp svg.cpp raster.cpp
                   LIBRARIES Wayside::number_text Wayside::territory_art Wayside::text)
