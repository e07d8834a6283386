find_package(pugixml QUIET)
wayside_add_test(opendrive
  SOURCES ../lanes/fixture.cpp reader.cpp checks.cpp opendrive_test.cpp property_test.cpp
  LIBRARIES Wayside::georeference Wayside::random pugixml::pugixml
  PLUGINS opendrive lanes paving road-routes roads sage-map terrain)
