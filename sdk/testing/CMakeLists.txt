# The one part of the SDK that links the host.
add_library(wayside_testing STATIC testing.cpp)
add_library(Wayside::testing ALIAS wayside_testing)
target_include_directories(wayside_testing PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(wayside_testing PUBLIC Wayside::host)
set_target_properties(wayside_testing PROPERTIES WAYSIDE_NOT_FOR_PLUGINS ON)
wayside_publish(testing)
