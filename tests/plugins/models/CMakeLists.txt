find_package(ZLIB QUIET)
wayside_add_test(models SOURCES binary_formats_test.cpp text_formats_test.cpp x_test.cpp LIBRARIES ZLIB::ZLIB
                 PLUGINS models image color-key glb animated-textures bve-object)
