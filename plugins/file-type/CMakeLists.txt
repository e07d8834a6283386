find_package(PkgConfig REQUIRED)
pkg_check_modules(WAYSIDE_MAGIC QUIET IMPORTED_TARGET libmagic)
wayside_require(WAYSIDE_MAGIC_FOUND libmagic-dev)

wayside_add_plugin(file-type SOURCES plugin.cpp LIBRARIES PkgConfig::WAYSIDE_MAGIC)
