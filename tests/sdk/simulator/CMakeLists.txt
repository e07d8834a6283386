wayside_add_test(simulator SOURCES simulator_test.cpp
                 PLUGINS example_simulator bve-route bve-object bve-animated bve-train)
