wayside_require(Wayside::text "libfast-float-dev, libuchardet-dev and libutf8proc-dev")
wayside_require(layers "the plugin layers")

wayside_add_plugin(svg
  SOURCES canvas.cpp declared.cpp labels.cpp markup.cpp placements.cpp plugin.cpp sheets.cpp
  LIBRARIES Wayside::number_text Wayside::text ${WAYSIDE_UTF8PROC})
target_include_directories(svg SYSTEM PRIVATE ${WAYSIDE_UTF8PROC_INCLUDE})
add_dependencies(svg layers)
