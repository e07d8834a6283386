wayside_require(Wayside::json_reader nlohmann-json3-dev)
wayside_require(Wayside::text "libfast-float-dev, libuchardet-dev and libutf8proc-dev")

wayside_add_plugin(geojson
  SOURCES plugin.cpp projection.cpp collection.cpp roads.cpp railway.cpp tubes.cpp
  LIBRARIES Wayside::gis Wayside::json_reader Wayside::number_text Wayside::text)
