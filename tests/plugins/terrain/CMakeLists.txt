wayside_add_test(terrain_generator SOURCES generator_test.cpp LIBRARIES Wayside::terrain PLUGINS terrain)
