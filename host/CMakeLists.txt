add_library(wayside_host SHARED)
add_library(Wayside::host ALIAS wayside_host)
target_include_directories(wayside_host PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(wayside_host PUBLIC Wayside::api)
set_target_properties(wayside_host PROPERTIES OUTPUT_NAME wayside SOVERSION 1 WAYSIDE_NOT_FOR_PLUGINS ON)

# Each folder adds its sources to the library, or defines a program over it.
wayside_add_subfolders(.)
