wayside_add_test(json SOURCES json_test.cpp PLUGINS json)
