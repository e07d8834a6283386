add_library(wayside_api INTERFACE)
add_library(Wayside::api ALIAS wayside_api)
target_include_directories(wayside_api INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(wayside_api INTERFACE cxx_std_20)
