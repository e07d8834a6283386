wayside_require(Wayside::text "libfast-float-dev, libuchardet-dev and libutf8proc-dev")

wayside_add_plugin(svg
  SOURCES canvas.cpp labels.cpp markup.cpp placements.cpp plugin.cpp railway.cpp roads.cpp terrain.cpp tubes.cpp
          water.cpp
  LIBRARIES Wayside::terrain Wayside::territory_art Wayside::text ${WAYSIDE_UTF8PROC})
target_include_directories(svg SYSTEM PRIVATE ${WAYSIDE_UTF8PROC_INCLUDE})
