wayside_add_test(wayside-json SOURCES wayside_json_test.cpp PLUGINS wayside-json bve-object json)
