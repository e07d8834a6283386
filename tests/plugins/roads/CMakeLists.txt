wayside_add_test(roads SOURCES inspection.cpp property_test.cpp roads_test.cpp routed_test.cpp
                 LIBRARIES Wayside::georeference Wayside::random
                 PLUGINS roads terrain terrain-model)
if(TARGET roads_test AND TARGET elevation)
  target_sources(roads_test PRIVATE corpus_test.cpp)
  add_dependencies(roads_test elevation)
endif()
