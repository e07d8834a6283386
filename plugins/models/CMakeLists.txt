find_package(ZLIB QUIET)
find_package(nlohmann_json QUIET)
find_path(WAYSIDE_ASSIMP_INCLUDE assimp/Importer.hpp)
find_library(WAYSIDE_ASSIMP assimp)
wayside_require(ZLIB_FOUND zlib1g-dev)
wayside_require(nlohmann_json_FOUND nlohmann-json3-dev)
wayside_require(Wayside::text "libfast-float-dev and libuchardet-dev")
wayside_require(WAYSIDE_ASSIMP_INCLUDE libassimp-dev)
wayside_require(WAYSIDE_ASSIMP libassimp-dev)

wayside_add_plugin(models
  SOURCES plugin.cpp importer.cpp materials.cpp meshes.cpp chunk_screening.cpp fbx_screening.cpp gltf_screening.cpp
          ms3d_screening.cpp obj_materials.cpp obj_screening.cpp stl_screening.cpp x_blocks.cpp x_screening.cpp
  LIBRARIES Wayside::text ZLIB::ZLIB nlohmann_json::nlohmann_json ${WAYSIDE_ASSIMP})
target_include_directories(models SYSTEM PRIVATE ${WAYSIDE_ASSIMP_INCLUDE})
