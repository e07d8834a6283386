wayside_add_sdk_library(heights SOURCES heights.cpp)

# wayside_height_manifest(VARIABLE)
#
# Joins the caller's plugin.toml and the parameters that every heightfield loader has, and gives the result's path.
function(wayside_height_manifest variable)
  set(parts ${CMAKE_CURRENT_SOURCE_DIR}/plugin.toml ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/parameters.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
  set(${variable} ${CMAKE_CURRENT_BINARY_DIR}/plugin.toml PARENT_SCOPE)
  execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${parts} OUTPUT_VARIABLE joined COMMAND_ERROR_IS_FATAL ANY)
  file(CONFIGURE OUTPUT plugin.toml CONTENT "@joined@" @ONLY)
endfunction()
