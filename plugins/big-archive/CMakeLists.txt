if(TARGET Wayside::text)
  set(has_text ON)
endif()
wayside_require(has_text "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(big-archive SOURCES plugin.cpp LIBRARIES Wayside::refpack Wayside::text)
