find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(UTF8PROC QUIET IMPORTED_TARGET libutf8proc)
endif()
wayside_require(UTF8PROC_FOUND libutf8proc-dev)

wayside_add_plugin(glb
  SOURCES plugin.cpp buffer.cpp clips.cpp curves.cpp document.cpp figures.cpp json_text.cpp looks.cpp meshes.cpp
          outline.cpp periods.cpp poses.cpp primitives.cpp scene.cpp
  LIBRARIES Wayside::number_text PkgConfig::UTF8PROC)
