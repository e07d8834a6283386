find_path(WAYSIDE_ASSIMP_INCLUDE assimp/Importer.hpp)
find_library(WAYSIDE_ASSIMP assimp)
wayside_require(Wayside::model "libfast-float-dev, libuchardet-dev and libutf8proc-dev")
wayside_require(WAYSIDE_ASSIMP_INCLUDE libassimp-dev)
wayside_require(WAYSIDE_ASSIMP libassimp-dev)

wayside_add_plugin(assimp
  SOURCES plugin.cpp file.cpp importer.cpp materials.cpp meshes.cpp
  LIBRARIES Wayside::model ${WAYSIDE_ASSIMP})
target_include_directories(assimp SYSTEM PRIVATE ${WAYSIDE_ASSIMP_INCLUDE})
