wayside_add_test(animated_textures SOURCES override_test.cpp
                 PLUGINS animated-textures bve-object bve-animated bve-train image color-key)
