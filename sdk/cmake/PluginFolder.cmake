# Run by `cmake --install`: sets wayside_plugin_folder to the folder under the prefix in which a host looks for plugins.
# That is the installation's own, except in a user's prefix that holds no Wayside.
set(wayside_plugin_folder lib/wayside/plugins)
get_filename_component(wayside_prefix "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
get_filename_component(wayside_user_data "$ENV{XDG_DATA_HOME}" ABSOLUTE)
if(wayside_prefix MATCHES "/\\.local$" OR wayside_user_data STREQUAL "${wayside_prefix}/share")
  if(NOT EXISTS "${wayside_prefix}/lib/cmake/Wayside")
    set(wayside_plugin_folder share/wayside/plugins)
  endif()
endif()
