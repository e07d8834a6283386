wayside_add_test(railway_model SOURCES railway_model_test.cpp PLUGINS railway-model terrain-model)
