wayside_add_test(geometry SOURCES drape_test.cpp manual_test.cpp polygon_test.cpp solids_test.cpp sweep_test.cpp
                 LIBRARIES Wayside::geometry Wayside::random)
