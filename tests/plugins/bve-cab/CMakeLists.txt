wayside_add_test(bve_cab SOURCES panel_test.cpp LIBRARIES Wayside::driving
                 PLUGINS bve-cab bve-train bve-animated bve-object color-key image)
