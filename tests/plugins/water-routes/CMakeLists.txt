wayside_add_test(water_routes SOURCES coast_test.cpp property_test.cpp routes_test.cpp LIBRARIES Wayside::random
                 PLUGINS color-key image json territories territory-picture water-routes)
