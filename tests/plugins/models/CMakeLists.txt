find_package(ZLIB QUIET)
wayside_add_test(models SOURCES models_test.cpp LIBRARIES ZLIB::ZLIB PLUGINS models image color-key glb animated-textures)
