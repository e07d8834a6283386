wayside_add_test(terrain_model SOURCES height_error_test.cpp terrain_model_test.cpp PLUGINS glb terrain-model)
