# wayside_add_plugin(ID SOURCES file... [LIBRARIES target...] [MANIFEST file] [OUTPUT_DIRECTORY folder])
#
# Defines the target ID, which leaves ID/ID.so and ID/plugin.toml in the output folder. That is
# WAYSIDE_PLUGIN_OUTPUT_DIRECTORY if set, and otherwise `plugins` in the build folder. Unless OUTPUT_DIRECTORY is given,
# `cmake --install` puts the plugin where a Wayside under the same prefix finds it.
function(wayside_add_plugin id)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "MANIFEST;OUTPUT_DIRECTORY" "SOURCES;LIBRARIES")
  if(NOT arg_MANIFEST)
    set(arg_MANIFEST plugin.toml)
  endif()
  set(installs OFF)
  if(NOT arg_OUTPUT_DIRECTORY)
    set(installs ON)
    set(arg_OUTPUT_DIRECTORY ${WAYSIDE_PLUGIN_OUTPUT_DIRECTORY})
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/plugins)
  endif()
  foreach(library IN LISTS arg_LIBRARIES)
    if(TARGET ${library})
      get_target_property(forbidden ${library} WAYSIDE_NOT_FOR_PLUGINS)
      if(forbidden)
        message(FATAL_ERROR "The plugin ${id} links ${library}. A plugin reaches the host and other plugins "
                            "only through IHost.")
      endif()
    endif()
  endforeach()

  add_library(${id} MODULE ${arg_SOURCES})
  target_link_libraries(${id} PRIVATE Wayside::api ${arg_LIBRARIES})

  # g++ shares inline statics between plugins despite RTLD_LOCAL, so a plugin exports its entry point and nothing else.
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map)
  target_link_options(${id} PRIVATE LINKER:--version-script=${exports} LINKER:-z,defs LINKER:--as-needed)
  set_target_properties(${id} PROPERTIES
    PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${arg_OUTPUT_DIRECTORY}/${id}
    LINK_DEPENDS ${exports}
    C_VISIBILITY_PRESET hidden
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    WAYSIDE_NOT_FOR_PLUGINS ON)

  # The manifest is copied by the plugin's own target, so a host never finds one of a plugin that was not built.
  cmake_path(ABSOLUTE_PATH arg_MANIFEST)
  set(manifest ${arg_OUTPUT_DIRECTORY}/${id}/plugin.toml)
  add_custom_command(OUTPUT ${manifest} COMMAND ${CMAKE_COMMAND} -E copy ${arg_MANIFEST} ${manifest}
                     DEPENDS ${arg_MANIFEST} COMMENT "Copying the manifest of ${id}" VERBATIM)
  target_sources(${id} PRIVATE ${manifest})
  if(installs)
    install(TARGETS ${id} LIBRARY DESTINATION lib/wayside/plugins/${id})
    install(FILES ${manifest} DESTINATION lib/wayside/plugins/${id})
  endif()
endfunction()
