find_package(nlohmann_json QUIET)
wayside_require(nlohmann_json_FOUND nlohmann-json3-dev)

wayside_add_sdk_library(report INTERNAL SOURCES report.cpp LIBRARIES nlohmann_json::nlohmann_json)
