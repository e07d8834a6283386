find_path(WAYSIDE_FAST_FLOAT_INCLUDE fast_float/fast_float.h)
find_library(WAYSIDE_UCHARDET uchardet)
wayside_require(WAYSIDE_FAST_FLOAT_INCLUDE libfast-float-dev)
wayside_require(WAYSIDE_UCHARDET libuchardet-dev)

wayside_add_sdk_library(bve SOURCES bve.cpp sections.cpp settings.cpp LIBRARIES Wayside::text)
add_subdirectory(routes)
