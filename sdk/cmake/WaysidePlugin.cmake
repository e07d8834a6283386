# wayside_add_plugin(ID [PRECOMPILE] SOURCES file... [LIBRARIES target...] [MANIFEST file] [OUTPUT_DIRECTORY folder])
#
# Defines the target ID, which leaves ID/plugin.toml and ID/ID.so, or on Windows ID/ID.dll, in the output folder.
# That is WAYSIDE_PLUGIN_OUTPUT_DIRECTORY if set, and otherwise `plugins` in the build folder. Unless OUTPUT_DIRECTORY is
# given, `cmake --install` puts the plugin where a Wayside under the same prefix finds it, or with the prefix ~/.local
# among the user's own plugins.
#
# PRECOMPILE makes rebuilding C++ sources quick. Each of them then starts with plugin.hpp and object.hpp, precompiled,
# and the glue is compiled once. It is not the default, since a source's own names could clash with those headers'.
function(wayside_add_plugin id)
  cmake_parse_arguments(PARSE_ARGV 1 arg PRECOMPILE "MANIFEST;OUTPUT_DIRECTORY" "SOURCES;LIBRARIES")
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

  set(cpp_sources ${arg_SOURCES})
  list(FILTER cpp_sources INCLUDE REGEX "\\.(cpp|cc|cxx)$")
  if(cpp_sources AND WAYSIDE_BUNDLED)
    target_link_libraries(${id} PRIVATE wayside_glue)
  elseif(cpp_sources AND arg_PRECOMPILE)
    # As a source of the plugin, the glue gets the plugin's own compiler, standard library and flags.
    set(glue ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/glue.cpp)
    target_sources(${id} PRIVATE ${glue})
    set_source_files_properties(${glue} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
    if(NOT MSVC)
      set_source_files_properties(${glue} PROPERTIES COMPILE_OPTIONS -ffunction-sections)
      target_link_options(${id} PRIVATE LINKER:--gc-sections)
    endif()
    target_compile_definitions(${id} PRIVATE WAYSIDE_SEPARATE_GLUE)
    target_precompile_headers(${id} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<wayside/object.hpp$<ANGLE-R>>"
                                            "$<$<COMPILE_LANGUAGE:CXX>:<wayside/plugin.hpp$<ANGLE-R>>")
  endif()

  if(NOT WIN32)
    # g++ shares inline statics between plugins despite RTLD_LOCAL, so a plugin exports only its entry point.
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map)
    target_link_options(${id} PRIVATE LINKER:--version-script=${exports} LINKER:-z,defs LINKER:--as-needed)
    set_target_properties(${id} PROPERTIES LINK_DEPENDS ${exports})
  elseif(MINGW AND NOT WAYSIDE_BUNDLED)
    # It brings its own runtime, since the host's may be older than its compiler. The SDK's libraries repeat the glue.
    target_link_options(${id} PRIVATE -static LINKER:--allow-multiple-definition)
  endif()
  set_target_properties(${id} PROPERTIES
    PREFIX ""
    # The expression keeps Visual Studio from adding a folder for each configuration.
    LIBRARY_OUTPUT_DIRECTORY $<1:${arg_OUTPUT_DIRECTORY}/${id}>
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
    set(folder lib/wayside/plugins)
    if(NOT WAYSIDE_BUNDLED)
      # The prefix is known only while installing, so the script chooses the folder and this variable is read then.
      install(SCRIPT ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PluginFolder.cmake)
      set(folder [[${wayside_plugin_folder}]])
    endif()
    install(TARGETS ${id} LIBRARY DESTINATION ${folder}/${id})
    install(FILES ${manifest} DESTINATION ${folder}/${id})
  endif()
endfunction()
