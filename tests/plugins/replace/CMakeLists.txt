wayside_add_test(replace SOURCES replace_test.cpp LIBRARIES Wayside::notation
                 PLUGINS wayside_cli animated-textures bve-object bve-route bve-train color-key image json recipe replace sound)
