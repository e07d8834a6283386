wayside_add_test(bve_route
  SOURCES compatibility_test.cpp corpus_test.cpp operation_test.cpp rw_test.cpp scenery_test.cpp service_test.cpp
          station_test.cpp syntax_test.cpp
  PLUGINS bve-route bve-object bve-animated image color-key)
