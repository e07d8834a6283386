find_path(WAYSIDE_FAST_FLOAT_INCLUDE fast_float/fast_float.h)
find_library(WAYSIDE_UCHARDET uchardet)
find_library(WAYSIDE_UTF8PROC utf8proc)
wayside_require(WAYSIDE_FAST_FLOAT_INCLUDE libfast-float-dev)
wayside_require(WAYSIDE_UCHARDET libuchardet-dev)
wayside_require(WAYSIDE_UTF8PROC libutf8proc-dev)

wayside_add_sdk_library(model INTERNAL SOURCES model.cpp model_textures.cpp LIBRARIES Wayside::text)
