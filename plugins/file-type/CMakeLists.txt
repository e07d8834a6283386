find_package(PkgConfig REQUIRED)
pkg_check_modules(WAYSIDE_MAGIC QUIET IMPORTED_TARGET libmagic)
wayside_require(WAYSIDE_MAGIC_FOUND libmagic-dev)

wayside_add_plugin(file-type SOURCES plugin.cpp LIBRARIES PkgConfig::WAYSIDE_MAGIC)
if(WIN32)
  # Windows has no database of its own, so the plugin holds it.
  find_file(WAYSIDE_MAGIC_DATABASE magic.mgc PATHS /lib REQUIRED)
  target_compile_definitions(file-type PRIVATE WAYSIDE_MAGIC_DATABASE="${WAYSIDE_MAGIC_DATABASE}")
endif()
