wayside_add_test(bve_train SOURCES controls_test.cpp sounds_test.cpp train_test.cpp LIBRARIES Wayside::driving
                 PLUGINS bve-train bve-cab bve-object json)
