wayside_add_test(bve_object SOURCES commands_test.cpp corpus_test.cpp PLUGINS bve-object bve-animated image color-key)
