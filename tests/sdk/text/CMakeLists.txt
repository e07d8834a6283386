if(TARGET Wayside::bve)
  wayside_add_test(text SOURCES bve_rules_test.cpp text_test.cpp LIBRARIES Wayside::bve)
endif()
