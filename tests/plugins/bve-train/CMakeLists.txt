wayside_add_test(bve_train SOURCES train_test.cpp PLUGINS bve-train bve-object)
