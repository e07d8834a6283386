find_package(ZLIB QUIET)
find_package(nlohmann_json QUIET)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(DRACO QUIET IMPORTED_TARGET draco)
  pkg_check_modules(TINYGLTF QUIET tinygltf>=2.7)
  pkg_check_modules(TINYOBJLOADER QUIET IMPORTED_TARGET tinyobjloader)
endif()
wayside_require(ZLIB_FOUND zlib1g-dev)
wayside_require(nlohmann_json_FOUND nlohmann-json3-dev)
wayside_require(DRACO_FOUND libdraco-dev)
wayside_require(TINYGLTF_FOUND libtinygltf-dev)
wayside_require(TINYOBJLOADER_FOUND libtinyobjloader-dev)
wayside_require(Wayside::model "libfast-float-dev, libuchardet-dev and libutf8proc-dev")

wayside_add_plugin(models
  SOURCES plugin.cpp gltf_file.cpp gltf_materials.cpp gltf_scene.cpp gltf_values.cpp obj.cpp obj_materials.cpp
          obj_text.cpp polygon.cpp tinygltf.cpp x_blocks.cpp x_materials.cpp x_mesh.cpp x_plain_line.cpp x_scene.cpp
  LIBRARIES Wayside::model ZLIB::ZLIB nlohmann_json::nlohmann_json PkgConfig::DRACO
            PkgConfig::TINYOBJLOADER)
target_include_directories(models SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIRS})
target_compile_definitions(models PRIVATE TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
set_source_files_properties(tinygltf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
