find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(TINYGLTF QUIET IMPORTED_TARGET tinygltf>=2.7)
endif()
wayside_require(TINYGLTF_FOUND libtinygltf-dev)

wayside_add_plugin(glb
  SOURCES plugin.cpp document.cpp looks.cpp poses.cpp primitives.cpp
  LIBRARIES PkgConfig::TINYGLTF)
