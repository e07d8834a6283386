find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(UTF8PROC QUIET IMPORTED_TARGET libutf8proc)
endif()
wayside_require(UTF8PROC_FOUND libutf8proc-dev)

wayside_add_plugin(glb
  SOURCES plugin.cpp document.cpp json_text.cpp looks.cpp poses.cpp primitives.cpp
  LIBRARIES PkgConfig::UTF8PROC)
