wayside_require(Wayside::text "libfast-float-dev, libuchardet-dev and libutf8proc-dev")

wayside_add_plugin(territories SOURCES plugin.cpp image.cpp text_grid.cpp regions.cpp landmass.cpp division.cpp
                   LIBRARIES Wayside::random Wayside::territory_art Wayside::text ${WAYSIDE_UTF8PROC})
target_include_directories(territories SYSTEM PRIVATE ${WAYSIDE_UTF8PROC_INCLUDE})
