wayside_add_test(road_routes SOURCES audit.cpp property_test.cpp routes_test.cpp
                 LIBRARIES Wayside::georeference Wayside::random PLUGINS road-routes)
if(TARGET road_routes_test AND TARGET elevation)
  target_sources(road_routes_test PRIVATE corpus_test.cpp)
  add_dependencies(road_routes_test elevation heightmap)
endif()
