wayside_add_test(bve_animated SOURCES animated_test.cpp PLUGINS bve-animated bve-object)
