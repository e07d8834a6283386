find_package(ZLIB QUIET)
wayside_add_test(animated_textures SOURCES override_test.cpp LIBRARIES ZLIB::ZLIB
                 PLUGINS animated-textures bve-object bve-animated bve-train image color-key)
