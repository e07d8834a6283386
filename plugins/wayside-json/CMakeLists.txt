find_package(nlohmann_json QUIET)
wayside_require(nlohmann_json_FOUND nlohmann-json3-dev)
wayside_require(Wayside::text "libfast-float-dev, libuchardet-dev and libutf8proc-dev")

wayside_add_plugin(wayside-json
  SOURCES plugin.cpp document.cpp array_reader.cpp reader.cpp writer.cpp
  LIBRARIES Wayside::text nlohmann_json::nlohmann_json)
