wayside_add_test(terrain_model SOURCES terrain_model_test.cpp PLUGINS terrain-model)
