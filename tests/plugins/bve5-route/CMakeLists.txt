wayside_add_test(bve5_route
  SOURCES corpus_test.cpp files_test.cpp operation_test.cpp scenery_test.cpp syntax_test.cpp track_test.cpp
  PLUGINS bve5-route bve-route bve-object models image color-key json layers)
