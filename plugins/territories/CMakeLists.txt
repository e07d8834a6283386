if(TARGET Wayside::text)
  set(has_text ON)
endif()
wayside_require(has_text "the SDK's text library")

wayside_add_plugin(territories SOURCES plugin.cpp image.cpp text_grid.cpp regions.cpp landmass.cpp division.cpp
                   LIBRARIES Wayside::random Wayside::territory_art Wayside::text)
