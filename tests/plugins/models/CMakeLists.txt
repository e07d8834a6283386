find_package(ZLIB QUIET)
find_library(WAYSIDE_DRACO draco)
wayside_add_test(models SOURCES gltf_test.cpp gltf_looks_test.cpp obj_test.cpp x_test.cpp
                 LIBRARIES ZLIB::ZLIB ${WAYSIDE_DRACO}
                 PLUGINS models image color-key glb animated-textures bve-object)
