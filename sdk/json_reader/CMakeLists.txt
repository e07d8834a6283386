find_package(nlohmann_json QUIET)
wayside_require(nlohmann_json_FOUND nlohmann-json3-dev)

wayside_add_sdk_library(json_reader INTERNAL SOURCES json_reader.cpp)
target_link_libraries(wayside_json_reader PRIVATE nlohmann_json::nlohmann_json)
