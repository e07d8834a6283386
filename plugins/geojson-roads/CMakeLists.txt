wayside_require(Wayside::json_reader nlohmann-json3-dev)
wayside_require(Wayside::text "libfast-float-dev, libuchardet-dev and libutf8proc-dev")

wayside_add_plugin(geojson-roads
  SOURCES plugin.cpp features.cpp properties.cpp placing.cpp graph.cpp
  LIBRARIES Wayside::gis Wayside::json_reader Wayside::text)
