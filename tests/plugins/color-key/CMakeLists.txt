wayside_add_test(color-key SOURCES color_key_test.cpp PLUGINS color-key glb image)
