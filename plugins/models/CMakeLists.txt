find_package(ZLIB QUIET)
find_path(WAYSIDE_ASSIMP_INCLUDE assimp/Importer.hpp)
find_library(WAYSIDE_ASSIMP assimp)
wayside_require(ZLIB_FOUND zlib1g-dev)
wayside_require(WAYSIDE_ASSIMP_INCLUDE libassimp-dev)
wayside_require(WAYSIDE_ASSIMP libassimp-dev)

wayside_add_plugin(models
  SOURCES plugin.cpp importer.cpp materials.cpp meshes.cpp x_blocks.cpp x_screening.cpp
  LIBRARIES Wayside::text ZLIB::ZLIB ${WAYSIDE_ASSIMP})
target_include_directories(models SYSTEM PRIVATE ${WAYSIDE_ASSIMP_INCLUDE})
