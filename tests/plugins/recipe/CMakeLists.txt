wayside_add_test(recipe SOURCES limits_test.cpp placing_test.cpp recipe_test.cpp
                 PLUGINS recipe bve-object bve-route heightmap json roads sage-map terrain terrain-model territories tube
                         water-routes)
wayside_add_test(demo SOURCES colony_test.cpp demo_test.cpp
                 PLUGINS recipe animated-textures bve-animated bve-object bve-route bve-train elevation geojson-roads image
                         roads sage-map svg terrain terrain-model territories tube water-routes)
