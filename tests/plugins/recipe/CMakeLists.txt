wayside_add_test(recipe SOURCES recipe_test.cpp
                 PLUGINS recipe bve-object heightmap json roads sage-map terrain terrain-model territories tube water-routes)
