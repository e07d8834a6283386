find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(TINYGLTF QUIET IMPORTED_TARGET tinygltf)
endif()
wayside_add_test(glb SOURCES glb_test.cpp animation_test.cpp scene_test.cpp LIBRARIES PkgConfig::TINYGLTF
                 PLUGINS glb image color-key bve-animated bve-object models railway-model recipe terrain-model)
