wayside_require(Wayside::json_reader nlohmann-json3-dev)
wayside_require(Wayside::text "libfast-float-dev, libuchardet-dev and libutf8proc-dev")

wayside_add_plugin(wayside-json
  SOURCES plugin.cpp array_reader.cpp reader.cpp writer.cpp
  LIBRARIES Wayside::json_reader Wayside::text)
