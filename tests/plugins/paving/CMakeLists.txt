wayside_add_test(paving SOURCES ../roads/inspection.cpp fixture.cpp paving_test.cpp property_test.cpp
                 LIBRARIES Wayside::georeference Wayside::random PLUGINS paving roads sage-map terrain-model)
