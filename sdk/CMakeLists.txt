# wayside_add_sdk_library(NAME [INTERNAL] SOURCES file... [LIBRARIES target...])
#
# One part of the SDK: the static library Wayside::NAME, with its headers under include/wayside/sdk/ beside the caller.
# An INTERNAL one is shared by bundled plugins, but is not installed and may change.
function(wayside_add_sdk_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg INTERNAL "" "SOURCES;LIBRARIES")
  add_library(wayside_${name} STATIC ${arg_SOURCES})
  add_library(Wayside::${name} ALIAS wayside_${name})
  target_include_directories(wayside_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(wayside_${name} PUBLIC Wayside::api ${arg_LIBRARIES})
  if(NOT arg_INTERNAL)
    wayside_publish(${name})
  endif()
endfunction()

wayside_add_subfolders(.)
