# wayside_add_sdk_library(NAME SOURCES file... [LIBRARIES target...])
#
# One part of the SDK: the static library Wayside::NAME, with its headers under include/wayside/sdk/ beside the caller.
function(wayside_add_sdk_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_library(wayside_${name} STATIC ${arg_SOURCES})
  add_library(Wayside::${name} ALIAS wayside_${name})
  target_include_directories(wayside_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(wayside_${name} PUBLIC Wayside::api ${arg_LIBRARIES})
  wayside_publish(${name})
endfunction()

wayside_add_subfolders(.)
