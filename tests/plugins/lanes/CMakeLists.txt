wayside_add_test(lanes
  SOURCES fixture.cpp lanes_test.cpp outputs_test.cpp property_test.cpp queries_test.cpp sage_test.cpp
  LIBRARIES Wayside::random
  PLUGINS json lanes layers paving recipe roads sage-map svg terrain)
